import CornerLeftUp from "@lucide/svelte/icons/corner-left-up";
import Download from "@lucide/svelte/icons/download";
import History from "@lucide/svelte/icons/history";
import House from "@lucide/svelte/icons/house";
import Plug from "@lucide/svelte/icons/plug";
import Redo from "@lucide/svelte/icons/redo-2";
import Undo from "@lucide/svelte/icons/undo-2";
import Upload from "@lucide/svelte/icons/upload";
import { flush, focusEditor, focusMap, navigation, type Command } from "../app";
import { focusOutline } from "../app/focus";
import { ROOT } from "../app/navigation.svelte";
import { call } from "../host";
import { showDialog } from "../kit";
import { arranging } from "../tiles/state.svelte";
import { redo, undo } from "../tiles/undo";

/** The commands that need an open map. While typing, Ctrl+Z belongs to the text, so it never reaches the map. */
export const mapCommands: Command[] = [
  {
    id: "map.up",
    title: "Go up",
    group: "Map",
    icon: CornerLeftUp,
    keys: ["Escape"],
    onTiles: true,
    run: () => navigation.up(),
  },
  {
    id: "map.top",
    title: "Go to the top of the map",
    group: "Map",
    icon: House,
    run: () => navigation.enter(ROOT),
  },
  { id: "map.undo", title: "Undo", group: "Map", icon: Undo, keys: ["Ctrl+Z"], run: () => undo() },
  { id: "map.redo", title: "Redo", group: "Map", icon: Redo, keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: redo },
  {
    id: "map.changes",
    title: "Recent changes…",
    group: "Map",
    icon: History,
    keys: ["Ctrl+H"],
    run: showChanges,
  },
  {
    id: "tile.menu",
    title: "Open the tile's menu",
    group: "Tile",
    keys: ["Shift+F10", "ContextMenu"],
    onTiles: true,
    run: openMenu,
  },
  { id: "exchange.import", title: "Import tiles…", group: "Window", icon: Upload, run: showImport },
  { id: "exchange.export", title: "Export tiles…", group: "Window", icon: Download, run: showExport },
  { id: "exchange.agent", title: "Connect an agent…", group: "Window", icon: Plug, run: showAgentSetup },
  {
    id: "window.toMap",
    title: "Back to the map",
    group: "Window",
    keys: ["Escape"],
    whileTyping: true,
    run: focusMap,
  },
  {
    id: "window.nextPane",
    title: "Next pane",
    group: "Window",
    keys: ["F6"],
    whileTyping: true,
    run: () => cyclePanes(1),
  },
  {
    id: "window.previousPane",
    title: "Previous pane",
    group: "Window",
    keys: ["Shift+F6"],
    whileTyping: true,
    run: () => cyclePanes(-1),
  },
];

async function showChanges(): Promise<void> {
  await flush();
  await showDialog((await import("../tiles/ChangesDialog.svelte")).default, {});
}

async function showImport(): Promise<void> {
  const { ring } = navigation;
  if (ring) await showDialog((await import("../exchange/ImportDialog.svelte")).default, { ring });
}

async function showExport(): Promise<void> {
  const card = navigation.selectedCard;
  if (card) await showDialog((await import("../exchange/ExportDialog.svelte")).default, { card });
}

async function showAgentSetup(): Promise<void> {
  const setups = await call("agentSetup");
  await showDialog((await import("../exchange/AgentDialog.svelte")).default, { setups });
}

function openMenu(): void {
  const focused = document.activeElement;
  const row = document.getElementById(focused?.getAttribute("aria-activedescendant") ?? "");
  const box = (row ?? focused)?.getBoundingClientRect();
  if (box) arranging.menuAt = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function cyclePanes(step: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>("[data-pane]")];
  const index = panes.findIndex((pane) => pane.contains(document.activeElement));
  const next = panes.at((Math.max(index, 0) + step) % panes.length);
  const ways: Partial<Record<string, () => void>> = {
    Outline: focusOutline,
    Map: focusMap,
    Editor: focusEditor,
  };
  next?.focus();
  ways[next?.dataset.pane ?? ""]?.();
}
