import { navigation } from "../app";
import type { Card, Direction, ItemType } from "../host";
import type { Place } from "./places";

/** A title being typed on the map: for a new tile in a place, or for an existing one. */
export type Naming = { place: Place; itemType?: ItemType } | { card: Card };

/** What the map and the outline share while tiles are being arranged. */
class Arranging {
  clipboard = $state.raw<{ card: Card; cut: boolean } | null>(null);
  naming = $state.raw<Naming | null>(null);
  /** Where the context menu is open. */
  menuAt = $state.raw<{ x: number; y: number } | null>(null);
  #pointedAt = $state.raw<Place | null>(null);

  /** The empty place that has the keyboard. It lapses once a tile is there or the view moves on. */
  get emptyPlace(): Place | null {
    const place = this.#pointedAt;
    const ring = navigation.ring;
    const isEmpty = ring?.children.every((child) => child.direction !== place?.direction);
    return place?.parent === ring?.tile.id && isEmpty ? place : null;
  }

  /** The tile that commands act on: the selected one, unless the keyboard is on an empty place. */
  get target(): Card | null {
    return this.emptyPlace ? null : navigation.selectedCard;
  }

  pointAt(direction: Direction | null): void {
    const parent = navigation.ring?.tile.id;
    this.#pointedAt = parent && direction !== null ? { parent, direction } : null;
  }

  isCut(card: Card): boolean {
    return this.clipboard?.cut === true && this.clipboard.card.id === card.id;
  }

  reset(): void {
    this.clipboard = this.naming = this.menuAt = this.#pointedAt = null;
  }
}

export const arranging = new Arranging();
