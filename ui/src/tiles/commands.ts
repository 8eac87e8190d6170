import ArrowDownToLine from "@lucide/svelte/icons/arrow-down-to-line";
import ClipboardPaste from "@lucide/svelte/icons/clipboard-paste";
import Copy from "@lucide/svelte/icons/copy";
import CornerDownRight from "@lucide/svelte/icons/corner-down-right";
import GitFork from "@lucide/svelte/icons/git-fork";
import Group from "@lucide/svelte/icons/group";
import Hash from "@lucide/svelte/icons/hash";
import Link from "@lucide/svelte/icons/link";
import Pencil from "@lucide/svelte/icons/pencil";
import Plus from "@lucide/svelte/icons/plus";
import RotateCcw from "@lucide/svelte/icons/rotate-ccw";
import Scissors from "@lucide/svelte/icons/scissors";
import TextCursor from "@lucide/svelte/icons/text-cursor";
import Trash from "@lucide/svelte/icons/trash";
import { focusEditor, navigation, toast, type Command } from "../app";
import { byId, call, type Card } from "../host";
import { startRenaming, startTile, startTileInside } from "./create";
import { fork, hold, paste, remove, runAgain, toggleInherit } from "./edits";
import { groupWithSiblings } from "./grouping";
import { isMovable, sideOf, standsFor } from "./places";
import { arranging } from "./state.svelte";

type Label = Pick<Command, "id" | "title" | "icon" | "keys">;

const always = () => true;
const isOwn = (card: Card) => !card.builtIn;
const isTemplate = (card: Card) => card.itemType === "template";
const canHoldTiles = (card: Card) => isOwn(card) && card.direction !== 0;
const isContext = (card: Card) => isOwn(card) && sideOf(card.direction) === "context";

export const tileCommands: Command[] = [
  inFocus(
    { id: "new.subtask", title: "New subtask", keys: ["N"] },
    (card) => !isTemplate(card),
    () => startTile("structural"),
  ),
  inFocus({ id: "new.subTemplate", title: "New sub-template", keys: ["N"] }, isTemplate, () =>
    startTile("structural"),
  ),
  inFocus({ id: "new.context", title: "New context tile", keys: ["C"] }, always, () => startTile("context")),
  inFocus(
    { id: "new.folder", title: "New folder" },
    (card) => !isTemplate(card),
    () => startTile(pointedSide(), "organizational"),
  ),
  inFocus(
    { id: "new.template", title: "New template" },
    (card) => !isTemplate(card),
    () => startTile("structural", "template"),
  ),
  inFocus(
    { id: "new.plan", title: "New plan" },
    (card) => !isTemplate(card) && !card.hasPlan,
    () => startTile("plan"),
  ),

  onTarget({ id: "tile.enter", title: "Go into the tile", icon: CornerDownRight }, canEnter, enter),
  onTarget({ id: "tile.edit", title: "Edit the text", icon: TextCursor, keys: ["E"] }, always, focusEditor),
  onTarget({ id: "tile.rename", title: "Rename", icon: Pencil, keys: ["F2"] }, isOwn, startRenaming),
  onTarget({ id: "tile.addChild", title: "Add a tile inside", icon: Plus }, canHoldTiles, (card) =>
    startTileInside(card, "structural"),
  ),
  onTarget({ id: "tile.cut", title: "Cut tile", icon: Scissors, keys: ["Ctrl+X"] }, isMovable, (card) =>
    hold(card, true),
  ),
  onTarget(
    { id: "tile.copy", title: "Copy tile", icon: Copy, keys: ["Ctrl+C"] },
    (card) => card.direction !== null,
    (card) => hold(card, false),
  ),
  pasting({ id: "tile.paste", title: "Paste tile", icon: ClipboardPaste, keys: ["Ctrl+V"] }, false),
  pasting({ id: "tile.pasteLink", title: "Paste as link", icon: Link, keys: ["Ctrl+Shift+V"] }, true),
  onTarget(
    { id: "tile.group", title: "Group…", icon: Group, keys: ["Ctrl+G"] },
    (card) => isMovable(card) && card.direction !== 0,
    groupWithSiblings,
  ),
  onTarget(
    { id: "tile.inherit", title: "Let the tiles below inherit it", icon: ArrowDownToLine },
    (card) => isContext(card) && !card.inherit,
    toggleInherit,
  ),
  onTarget(
    { id: "tile.disinherit", title: "Stop the tiles below inheriting it", icon: ArrowDownToLine },
    (card) => isOwn(card) && card.inherit,
    toggleInherit,
  ),
  onTarget(
    { id: "tile.fork", title: "Fork", icon: GitFork },
    (card) => isTemplate(card) && !card.isLink,
    fork,
  ),
  onTarget(
    { id: "tile.runAgain", title: "Run again (reset the plans)", icon: RotateCcw },
    mayHavePlans,
    runAgain,
  ),
  onTarget({ id: "tile.copyCoords", title: "Copy coordinates", icon: Hash }, always, copyCoords),
  onTarget({ id: "tile.delete", title: "Delete tile", icon: Trash, keys: ["Delete"] }, isMovable, remove),
];

export function enter(card: Card): Promise<void> {
  return navigation.enter(byId(standsFor(card)));
}

export function canEnter(card: Card): boolean {
  return standsFor(card) !== navigation.ring?.tile.id && card.direction !== 0;
}

export async function copyCoords({ coords }: Card): Promise<void> {
  await call("copyText", { text: coords });
  toast(`Copied ${coords}`);
}

function mayHavePlans(card: Card): boolean {
  return isOwn(card) && !isTemplate(card) && (card.hasPlan || card.subtasks > 0);
}

function pointedSide() {
  return sideOf(arranging.emptyPlace?.direction ?? null) === "context" ? "context" : "structural";
}

/** A command that adds to the tile in focus. */
function inFocus(label: Label, fits: (focus: Card) => boolean, run: () => unknown): Command {
  const when = () => navigation.ring !== null && isOwn(navigation.ring.tile) && fits(navigation.ring.tile);
  return { icon: Plus, ...label, group: "Tile", onTiles: true, when, run };
}

function onTarget(label: Label, fits: (card: Card) => boolean, run: (card: Card) => unknown): Command {
  const target = () => (arranging.target && fits(arranging.target) ? arranging.target : null);
  return {
    ...label,
    group: "Tile",
    onTiles: true,
    when: () => target() !== null,
    run: async () => {
      await navigation.settled;
      const card = target();
      if (card) await run(card);
    },
  };
}

function pasting(label: Label, asLink: boolean): Command {
  return {
    ...label,
    group: "Tile",
    onTiles: true,
    when: () => arranging.clipboard !== null && navigation.ring?.tile.builtIn === false,
    run: () => navigation.settled.then(() => paste(asLink)),
  };
}
