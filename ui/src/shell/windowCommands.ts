import FilePlus from "@lucide/svelte/icons/file-plus";
import FolderOpen from "@lucide/svelte/icons/folder-open";
import Keyboard from "@lucide/svelte/icons/keyboard";
import Settings from "@lucide/svelte/icons/settings";
import { app, navigation, type Command } from "../app";
import { openMap } from "../app/lifecycle";
import { showDialog } from "../kit";
import { openPalette, PALETTE_COMMAND } from "../palette";
import KeysDialog from "./KeysDialog.svelte";

/** The commands that work even when no map could be opened. */
export const windowCommands: Command[] = [
  {
    id: PALETTE_COMMAND,
    title: "Search tiles and commands",
    group: "Window",
    keys: ["Ctrl+K"],
    whileTyping: true,
    when: () => navigation.ring !== null,
    run: openPalette,
  },
  {
    id: "window.newMap",
    title: "New map…",
    group: "Window",
    icon: FilePlus,
    keys: ["Ctrl+N"],
    whileTyping: true,
    run: () => openMap(null, true),
  },
  {
    id: "window.openMap",
    title: "Open map…",
    group: "Window",
    icon: FolderOpen,
    keys: ["Ctrl+O"],
    whileTyping: true,
    run: () => openMap(null),
  },
  {
    id: "window.settings",
    title: "Settings…",
    group: "Window",
    icon: Settings,
    keys: ["Ctrl+,"],
    whileTyping: true,
    when: () => navigation.ring !== null,
    run: showSettings,
  },
  {
    id: "window.keys",
    title: "List the keys",
    group: "Window",
    icon: Keyboard,
    keys: ["?"],
    run: () => showDialog(KeysDialog, {}),
  },
];

async function showSettings(): Promise<void> {
  const { session } = app;
  if (session) await showDialog((await import("../settings/SettingsDialog.svelte")).default, { session });
}
