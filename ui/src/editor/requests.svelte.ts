import { reveal } from "../app";
import type { Place } from "../code/text";
import { byId, type TileId } from "../host";

export type Tab = "content" | "details" | "history";
/** Where in the editor the keyboard should go. */
export type Spot = Tab | "title" | "type" | "command" | "file" | "shell" | "timeout";
export type Request = { tile: TileId; spot: Spot; place?: Place };

/** The editor answers once it shows that tile. */
export const requests = $state<{ pending: Request | null }>({ pending: null });

export async function openInEditor(tile: TileId, spot: Spot = "content", place?: Place): Promise<void> {
  await reveal(byId(tile));
  requests.pending = { tile, spot, place };
}
