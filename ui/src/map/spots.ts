import { focusEditor, navigation } from "../app";
import type { Card, Ring } from "../host";
import { canEnter, enter } from "../tiles/commands";
import { startTileAt } from "../tiles/create";
import { transfer } from "../tiles/edits";
import { isMovable } from "../tiles/places";
import { arranging } from "../tiles/state.svelte";
import type { Spot } from "./layout";

export function cardAt(ring: Ring, spot: Spot): Card | undefined {
  return spot === "centre" ? ring.tile : ring.children.find((child) => child.direction === spot);
}

export function spotOf(ring: Ring, id: string | null): Spot | undefined {
  if (id === ring.tile.id) return "centre";
  return ring.children.find((child) => child.id === id)?.direction ?? undefined;
}

/** The hexagon that has the keyboard whenever the map does. */
export function currentSpot(ring: Ring): Spot {
  return arranging.emptyPlace?.direction ?? spotOf(ring, navigation.selected) ?? "centre";
}

/** Selects the tile there, or points at the empty place. */
export function pick(ring: Ring, spot: Spot): void {
  const card = cardAt(ring, spot);
  if (card) navigation.select(card.id);
  arranging.pointAt(card || spot === "centre" ? null : spot);
}

/** Goes into a tile, edits one that cannot be gone into, or fills an empty place. */
export async function activate(ring: Ring, spot: Spot): Promise<void> {
  const card = cardAt(ring, spot);
  if (card && canEnter(card)) await enter(card);
  else if (card) focusEditor();
  else if (spot !== "centre" && !ring.tile.builtIn)
    await startTileAt({ parent: ring.tile.id, direction: spot });
}

/** Moves a child to another direction, swapping with what is there. */
export async function moveChild(ring: Ring, from: Spot, to: Spot): Promise<void> {
  const card = cardAt(ring, from);
  if (!card || !isMovable(card) || from === "centre" || to === "centre" || from === to) return;
  await transfer("move", card, { parent: ring.tile.id, direction: to });
}
