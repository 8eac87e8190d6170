import { navigation } from "../app";
import { byId, call, type Card, type ItemType, type Ring, type TilePatch } from "../host";
import { titleOf } from "../kit";
import { findRoom } from "./grouping";
import { address, sideOf, standsFor, type Place, type Side } from "./places";
import { arranging, type Naming } from "./state.svelte";
import { change } from "./undo";

/** Starts a new tile on one side of the tile in focus: in the place that has the keyboard, or the first free one. */
export async function startTile(side: Side, itemType?: ItemType): Promise<void> {
  await navigation.settled;
  const parent = navigation.ring?.tile;
  const pointed = arranging.emptyPlace;
  if (!parent) return;
  const place = pointed && sideOf(pointed.direction) === side ? pointed : await findRoom(parent.id, side);
  if (place) await startTileAt(place, itemType);
}

export async function startTileInside(card: Card, side: Side): Promise<void> {
  await navigation.enter(byId(standsFor(card)));
  await startTile(side);
}

/** A plan needs no name, so it is made at once. */
export async function startTileAt(place: Place, itemType?: ItemType): Promise<void> {
  if (place.direction === 0) await add(place, { title: "Plan" });
  else arranging.naming = { place, itemType: itemType ?? likelyType(navigation.ring, place) };
}

export async function startRenaming(card: Card): Promise<void> {
  // Inherited context has no hexagon here to type on.
  if (navigation.ring?.inherited.some(({ id }) => id === card.id)) await navigation.reveal(byId(card.id));
  arranging.naming = { card };
}

/** Answers false if the title was refused, so that it can be corrected. */
export async function finishNaming(naming: Naming, title: string): Promise<boolean> {
  if ("place" in naming) return add(naming.place, { title, itemType: naming.itemType });
  const { card } = naming;
  if (title === titleOf(card)) return true;
  const patch = card.itemType === "template" ? { title, templateName: title } : { title };
  const tile = byId(standsFor(card));
  return Boolean(await change(() => call("edit", { tile, patch, revision: null, typing: false })));
}

async function add(place: Place, fields: TilePatch): Promise<boolean> {
  const before = navigation.selected;
  const tile = await change(() => call("add", { ...address(place, navigation.ring?.tile), fields }));
  // A click on another tile also ends the naming, and that click must win.
  if (tile && navigation.selected === before) navigation.select(tile.id);
  return tile !== undefined;
}

/** Context holds more context, and a folder of templates more templates. Elsewhere the map's default fits. */
function likelyType(ring: Ring | null, { direction }: Place): ItemType | undefined {
  if (!ring || direction < 0 || ring.tile.itemType === "template") return undefined;
  const siblings = ring.children.filter((child) => sideOf(child.direction) === "structural");
  const isFolder = ring.tile.itemType === "organizational";
  if (isFolder && siblings.length > 0 && siblings.every((child) => child.itemType === "template"))
    return "template";
  return ring.tile.itemType === "context" || (isFolder && sideOf(ring.tile.direction) === "context")
    ? "context"
    : undefined;
}
