import {
  byId,
  call,
  toDiagnostic,
  type Card,
  type Crumb,
  type Ring,
  type TileId,
  type TileRef,
} from "../host";
import { titleOf } from "../kit/tiles";
import { report, toast } from "./toasts.svelte";

export const ROOT = "me,0";
const BUILT_IN_FOLDER_DEPTH = 2;

/** Where the person is: the tile in focus with its rings, and the selected tile, which is always in view. */
class Navigation {
  ring = $state.raw<Ring | null>(null);
  #selected = $state<TileId | null>(null);
  /** Moves and reloads take turns, so that a slow answer never undoes a later step. */
  #queue: Promise<unknown> = Promise.resolve();
  #reloadQueued = false;
  #ownChanges = 0;

  get selected(): TileId | null {
    return this.#selected;
  }

  get selectedCard(): Card | null {
    return (this.ring && cardIn(this.ring, this.#selected)) ?? null;
  }

  /** From the top down to the parent. For a built-in it starts at their folder: what lies above is of no use. */
  get path(): Crumb[] {
    const path = this.ring?.path ?? [];
    return this.ring?.tile.builtIn ? path.slice(BUILT_IN_FOLDER_DEPTH) : path;
  }

  get parent(): Crumb | undefined {
    return this.path.at(-1);
  }

  /** Resolves once the moves asked for so far are made, so that a quick key acts on the ring that it was meant for. */
  get settled(): Promise<unknown> {
    return this.#queue;
  }

  /** Selects a tile that is in view. */
  select(id: TileId): void {
    if (this.ring && cardIn(this.ring, id)) this.#selected = id;
  }

  /** Puts a tile in the middle, and selects `select` if that is then in view. */
  enter(tile: TileRef, select?: TileId): Promise<void> {
    return this.#inTurn(async () => this.#show(await call("ring", { tile }), select));
  }

  reveal(tile: TileRef): Promise<void> {
    return this.#inTurn(() => this.#reveal(tile));
  }

  up(): Promise<void> {
    return this.#inTurn(async () => {
      const { parent } = this;
      if (parent) this.#show(await call("ring", { tile: byId(parent.id) }), this.ring?.tile.id);
    });
  }

  /** Starts over in a newly opened map, at the first of `places` that exists. */
  async open(places: TileRef[], select?: TileId): Promise<void> {
    await this.#queue;
    this.#show(await firstRing(places), select);
  }

  close(): void {
    this.ring = null;
    this.#selected = null;
  }

  /** Catches up with a change. It follows a selected tile that moved, and steps back from one that is gone. */
  reload(): Promise<unknown> {
    if (this.#reloadQueued) return this.#queue;
    this.#reloadQueued = true;
    return this.#inTurn(async () => {
      this.#reloadQueued = false;
      if (!this.ring) return;
      const ring = await firstRing(
        [this.ring.tile, ...this.ring.path.toReversed()].map(({ id }) => byId(id)),
      );
      const selected = this.selectedCard;
      if (!selected || this.#ownChanges > 0 || cardIn(ring, selected.id)) {
        this.#show(ring, selected?.id);
        return;
      }
      try {
        await this.#reveal(byId(selected.id), ring);
      } catch (error) {
        if (!isGone(error)) throw error;
        this.#show(ring);
        toast(`“${titleOf(selected)}” is no longer on the map.`, { topic: "change" });
      }
    });
  }

  /** Makes a change that the person asked for. The view stays put, even if the selected tile leaves it. */
  async through<Result>(change: () => Promise<Result>): Promise<Result> {
    this.#ownChanges += 1;
    try {
      const result = await change();
      await this.reload();
      return result;
    } finally {
      this.#ownChanges -= 1;
    }
  }

  async #reveal(tile: TileRef, current?: Ring): Promise<void> {
    const own = await call("ring", { tile });
    const parent = own.path.at(-1);
    const focus = (current ?? this.ring)?.tile.id;
    const showInParent =
      parent &&
      own.tile.id !== focus &&
      (parent.id === focus || own.children.length === 0 || own.tile.isLink);
    this.#show(showInParent ? await call("ring", { tile: byId(parent.id) }) : own, own.tile.id);
  }

  #show(ring: Ring, select?: TileId): void {
    this.ring = ring;
    this.#selected = (cardIn(ring, select) ?? ring.tile).id;
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(step).catch(report);
    this.#queue = done;
    return done;
  }
}

export const navigation = new Navigation();

/** Selects a tile and brings it into view. A failure is reported, never thrown. */
export function reveal(tile: TileRef): Promise<void> {
  return navigation.reveal(tile);
}

function cardIn(ring: Ring, id: TileId | null | undefined): Card | undefined {
  return [ring.tile, ...ring.children, ...ring.inherited].find((card) => card.id === id);
}

/** The user's root is the last resort: it cannot be deleted. */
async function firstRing(places: TileRef[]): Promise<Ring> {
  for (const tile of places) {
    try {
      return await call("ring", { tile });
    } catch (error) {
      if (!isGone(error)) throw error;
    }
  }
  return call("ring", { tile: ROOT });
}

function isGone(error: unknown): boolean {
  return toDiagnostic(error).code === "not-found";
}
