import { navigation } from "../app";
import { byId, call, type Card, type Ring, type TileId } from "../host";
import { showDialog } from "../kit";
import GroupDialog from "./GroupDialog.svelte";
import { freeDirection, sideOf, type Place, type Side } from "./places";

/** The first free place on one side of a tile. If all six are taken it offers to group; null if that is declined. */
export async function findRoom(parent: TileId, side: Side): Promise<Place | null> {
  if (side === "plan") return { parent, direction: 0 };
  const inView = navigation.ring;
  const ring = inView?.tile.id === parent ? inView : await call("ring", { tile: byId(parent) });
  const direction = freeDirection(ring.children, side);
  if (direction !== undefined) return { parent, direction };
  return (await askToGroup(ring, side, null)) ? findRoom(parent, side) : null;
}

export async function groupWithSiblings(card: Card): Promise<void> {
  const group = await askToGroup(await parentRing(card), sideOf(card.direction), card.id);
  if (group) await navigation.reveal(byId(group));
}

export async function parentRing(card: Card): Promise<Ring> {
  const inView = navigation.ring;
  if (inView?.children.some(({ id }) => id === card.id)) return inView;
  const { path } = await call("ring", { tile: byId(card.id) });
  return call("ring", { tile: byId(path.at(-1)?.id ?? card.id) });
}

function askToGroup({ tile, children }: Ring, side: Side, first: TileId | null): Promise<TileId | undefined> {
  const siblings = children.filter((child) => sideOf(child.direction) === side);
  // Not loaded lazily: a name typed straight after the shortcut must land in the dialog.
  return showDialog(GroupDialog, { parent: tile, side, siblings, first });
}
