import type { TileId } from "../host";

/** The tile whose waiting sections are being shown for approval. */
export const review = $state<{ tile: TileId | null }>({ tile: null });
