import { SvelteSet } from "svelte/reactivity";
import { call, type TileId } from "../host";
import { navigation } from "./navigation.svelte";
import { parseRemembered, type PaneSizes, type Remembered } from "./remembered";

const SAVE_DELAY_MS = 500;

/** How the window was left, stored with each map. */
class Memory {
  panes = $state<PaneSizes>({});
  /** The open rows of the outline. */
  readonly expanded = new SvelteSet<TileId>();
  #stored: string | null = null;

  readonly #current = $derived.by(() => {
    if (!navigation.ring) return null;
    const state: Remembered = {
      focus: navigation.ring.tile.id,
      selected: navigation.selected ?? undefined,
      expanded: [...this.expanded],
      panes: this.panes,
    };
    return JSON.stringify(state);
  });

  /** A map that remembers no pane sizes keeps the present ones. */
  recall(text: string | null): Remembered {
    const state = parseRemembered(text);
    this.#stored = text;
    this.panes = { ...this.panes, ...state.panes };
    this.expanded.clear();
    for (const id of state.expanded) this.expanded.add(id);
    return state;
  }

  async save(): Promise<void> {
    const state = this.#current;
    if (state === null || state === this.#stored) return;
    this.#stored = state;
    // Losing one's place is no reason to stop an action or to keep the window open.
    await call("remember", { state }).catch(() => (this.#stored = null));
  }

  saveOnChange(): void {
    $effect.root(() => {
      $effect(() => {
        void this.#current;
        const timer = setTimeout(() => void this.save(), SAVE_DELAY_MS);
        return () => clearTimeout(timer);
      });
    });
  }
}

export const memory = new Memory();
