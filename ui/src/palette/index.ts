import { focusMap, reveal, runCommand } from "../app";
import { allCommands, applies } from "../app/commands.svelte";
import { byId } from "../host";
import { showDialog } from "../kit";
import type { Entry } from "./entries";
import Palette from "./Palette.svelte";

export const PALETTE_COMMAND = "window.palette";

/** The palette is not loaded lazily: what is typed straight after Ctrl+K must land in it. */
export async function openPalette(): Promise<void> {
  const commands = allCommands().filter((command) => command.id !== PALETTE_COMMAND && applies(command));
  const chosen: Entry | undefined = await showDialog(Palette, { commands });
  if (!chosen) return;
  if ("command" in chosen) return runCommand(chosen.command.id);
  await reveal(byId(chosen.hit.card.id));
  focusMap();
}
