import { navigation, reveal, runCommand, toast } from "../app";
import { canRun } from "../app/commands.svelte";
import { byId, call, type Card, type TileView } from "../host";
import { count, showDialog, titleOf } from "../kit";
import { findRoom, parentRing } from "./grouping";
import { address, sideOf, standsFor, type Place } from "./places";
import { arranging } from "./state.svelte";
import { announce, change } from "./undo";

type Transfer = "move" | "copy" | "link";

export function transfer(how: Transfer, card: Card, place: Place): Promise<TileView | undefined> {
  const to = address(place, navigation.ring?.tile);
  const tile = byId(card.id);
  return change(() =>
    how === "link"
      ? call("add", { ...to, fields: { title: titleOf(card), link: byId(standsFor(card)) } })
      : call(how, { ...to, tile }),
  );
}

export function hold(card: Card, cut: boolean): void {
  arranging.clipboard = { card, cut };
  toast(`${cut ? "Cut" : "Copied"} “${titleOf(card)}”.`, {
    hint: "Paste it on an empty place or into a tile.",
    topic: "change",
  });
}

export async function paste(asLink: boolean): Promise<void> {
  if (!arranging.clipboard) return;
  const { card, cut } = arranging.clipboard;
  const how = asLink ? "link" : cut ? "move" : "copy";
  if (how === "move" && arranging.target?.id === card.id) {
    arranging.clipboard = null;
    return;
  }
  const place = await placeToPaste(card);
  const pasted = place && (await transfer(how, card, place));
  if (!pasted) return;
  if (cut) arranging.clipboard = { card, cut: false };
  await navigation.enter(byId(place.parent), pasted.id);
  await announce(
    `${{ move: "Moved", copy: "Pasted a copy of", link: "Linked to" }[how]} “${titleOf(card)}”.`,
  );
}

/** The empty place that has the keyboard, or else inside the selected tile. A tile pasted on itself goes beside itself. */
async function placeToPaste(card: Card): Promise<Place | null> {
  const { emptyPlace, target } = arranging;
  if (!target) return emptyPlace;
  const parent = target.id === card.id ? (await parentRing(card)).tile : target;
  return findRoom(standsFor(parent), sideOf(card.direction));
}

export async function remove(card: Card): Promise<void> {
  if ((await change(() => call("remove", { tile: byId(card.id) }))) === undefined) return;
  if (arranging.clipboard?.card.id === card.id) arranging.clipboard = null;
  await announce(`Deleted “${titleOf(card)}”.`);
}

export async function toggleInherit(card: Card): Promise<void> {
  const patch = { inherit: !card.inherit };
  if (!(await change(() => call("edit", { tile: byId(card.id), patch, revision: null, typing: false }))))
    return;
  await announce(`The tiles below ${patch.inherit ? "now" : "no longer"} inherit “${titleOf(card)}”.`);
}

export async function runAgain(card: Card): Promise<void> {
  const plans = await change(() => call("resetPlans", { tile: byId(standsFor(card)) }));
  if (plans === 0) toast(`“${titleOf(card)}” has no plan to reset.`, { topic: "change" });
  else if (plans) await announce(`Reset ${count(plans, "plan")}. “${titleOf(card)}” can run again.`);
}

/** A built-in's fork keeps its name and takes over from it. A fork of one's own template needs a new name. */
export async function fork(card: Card): Promise<void> {
  // The editor forks the built-in that it has open, and takes along what was typed in it.
  if (card.builtIn && canRun("editor.fork")) return runCommand("editor.fork");
  const copy = card.builtIn
    ? await change(() => call("fork", { tile: byId(card.id), name: null }))
    : await forkUnderNewName(card);
  if (!copy) return;
  await reveal(byId(copy.id));
  toast(`This is your fork of “${titleOf(card)}”.`, { topic: "change" });
}

async function forkUnderNewName(card: Card): Promise<TileView | undefined> {
  const { default: dialog } = await import("./ForkDialog.svelte");
  return showDialog(dialog, { card });
}
