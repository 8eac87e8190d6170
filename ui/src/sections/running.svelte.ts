import { SvelteSet } from "svelte/reactivity";
import type { TileId } from "../host";

/** The tiles whose command is running, whichever tile is open. */
export const running = new SvelteSet<TileId>();
