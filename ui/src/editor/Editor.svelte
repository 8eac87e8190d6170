<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { onMount, untrack } from "svelte";
  import { app, navigation, onFocusEditor, toast } from "../app";
  import { byId, call, toDiagnostic, type Diagnostic, type TileDetail } from "../host";
  import { titleOf } from "../kit";
  import Review from "../sections/Review.svelte";
  import { review } from "../sections/review.svelte";
  import Bar from "./Bar.svelte";
  import type { TileDraft } from "./drafts/draft.svelte";
  import { drafts } from "./drafts/drafts.svelte";
  import FailedSave from "./drafts/FailedSave.svelte";
  import { oneAtATime } from "./latest";
  import { openInEditor, requests } from "./requests.svelte";
  import TilePane from "./TilePane.svelte";

  let open = $state.raw<{ detail: TileDetail; draft: TileDraft } | null>(null);
  let problem = $state.raw<Diagnostic | null>(null);
  const failed = $derived(drafts.all.filter((draft) => draft.failure));

  const load = oneAtATime(async () => {
    const id = navigation.selected;
    if (id === null) return;
    try {
      const detail = await call("detail", { tile: byId(id) });
      const draft = await drafts.of(detail.tile, detail.card.builtIn);
      if (id !== navigation.selected) return;
      if (open && open.draft !== draft) leave(open.draft);
      if (requests.pending?.tile !== id) requests.pending = null;
      drafts.keepOnly(draft);
      open = { detail, draft };
      problem = null;
    } catch (error) {
      // The selection is about to step away from a tile that is gone.
      const diagnostic = toDiagnostic(error);
      if (diagnostic.code !== "not-found") problem = diagnostic;
    }
  });

  function leave(draft: TileDraft) {
    // A failure is shown below, whichever tile is open.
    draft.secure().catch(() => undefined);
    if (!draft.waiting) return;
    toast(`What you typed in “${titleOf(draft.stored)}” is kept, but not in force yet.`, {
      kind: "warning",
      action: { label: "Go back", run: () => openInEditor(draft.stored.id) },
    });
  }

  $effect(() => {
    void [navigation.selected, app.version];
    void untrack(load);
  });

  $effect(() => {
    const isHeldUp = failed.length > 0 || open?.draft.waiting;
    app.saveStatus = isHeldUp ? "failed" : drafts.all.some((draft) => draft.saving) ? "saving" : "saved";
  });

  onMount(() =>
    onFocusEditor(() => {
      if (navigation.selected) requests.pending = { tile: navigation.selected, spot: "content" };
    }),
  );
</script>

<div class="editor">
  {#each failed as draft (draft)}<FailedSave {draft} />{/each}
  {#if problem}
    <Bar label="Problem" icon={CircleAlert} kind="error">{problem.message} {problem.hint}</Bar>
  {/if}
  <!-- A keyed block, so that a pane on its way out never sees the next tile. -->
  {#each open ? [open] : [] as { detail, draft } (draft)}<TilePane {detail} {draft} />{/each}
</div>

{#if review.tile}<Review tile={review.tile} onclose={() => (review.tile = null)} />{/if}

<style>
  .editor {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    background: var(--surface);
    container-type: inline-size;
  }
</style>
