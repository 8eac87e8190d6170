import { carryOver } from "../code/memory";
import type { TileDraft } from "../editor/drafts/draft.svelte";
import { drafts } from "../editor/drafts/drafts.svelte";
import { openInEditor } from "../editor/requests.svelte";
import { call } from "../host";

/** Forks the draft's template, and goes on editing in the copy with whatever was typed in the original. */
export async function forkAndEdit(original: TileDraft, name: string | null): Promise<void> {
  await original.save();
  const copy = await call("fork", { tile: original.ref, name });
  const draft = await drafts.of(copy, false);
  carryOver(original.stored.id, copy.id);
  draft.adopt(original);
  await openInEditor(copy.id);
}
