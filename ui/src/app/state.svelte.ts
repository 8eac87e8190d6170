import type { Diagnostic, Session } from "../host";

export type SaveStatus = "saved" | "saving" | "failed";

class AppState {
  session = $state.raw<Session | null>(null);
  /** Why there is no map to show. */
  failure = $state.raw<Diagnostic | null>(null);
  /** Grows whenever the map changes, through any door. An effect that reads it reloads. */
  version = $state(0);
  /** Grows whenever a map is opened. The panes are then made anew. */
  opened = $state(0);
  /** Set by the editor, shown in the status bar. */
  saveStatus = $state<SaveStatus>("saved");
  /** The long work that the shell is doing. */
  progress = $state<string | null>(null);
}

export const app = new AppState();
