/** What the features of the window share. */
export { act, beforeAction, flush } from "./actions";
export { registerCommands, runCommand, type Command } from "./commands.svelte";
export { focusEditor, onFocusEditor, focusMap } from "./focus";
export { navigation, reveal } from "./navigation.svelte";
export { app, type SaveStatus } from "./state.svelte";
export { report, toast } from "./toasts.svelte";
