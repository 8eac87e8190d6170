import type { TileId, TileView } from "../../host";
import { TileDraft } from "./draft.svelte";
import { isEmpty } from "./edits";

/** The draft of the open tile, and of every other tile with text that is not in force yet. */
class Drafts {
  all = $state.raw<TileDraft[]>([]);

  find(id: TileId | null): TileDraft | undefined {
    return this.all.find((draft) => draft.stored.id === id);
  }

  /** The draft of a tile that was just read. */
  async of(tile: TileView, builtIn: boolean): Promise<TileDraft> {
    const known = this.find(tile.id);
    const draft = known ?? new TileDraft(tile, builtIn);
    if (known) await known.receive(tile);
    else this.all = [...this.all, draft];
    return draft;
  }

  /** Lets go of those that hold nothing. */
  keepOnly(open: TileDraft): void {
    this.all = [...this.all.filter((draft) => draft !== open && !isEmpty(draft.edits)), open];
  }

  async secure(): Promise<void> {
    await Promise.all(this.all.map((draft) => draft.secure()));
  }

  clear(): void {
    for (const draft of this.all) draft.discard();
    this.all = [];
  }
}

export const drafts = new Drafts();
