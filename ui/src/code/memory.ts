/** Keeps the cursor and the undo history of recently edited texts, so that a look at another tile costs neither. */
import { historyField } from "@codemirror/commands";
import type { EditorSelection, EditorState, Extension, Text } from "@codemirror/state";

const MOST_KEPT = 30;
const states = new Map<string, EditorState>();

export function remember(key: string, state: EditorState): void {
  states.delete(key);
  states.set(key, state);
  for (const oldest of [...states.keys()].slice(0, -MOST_KEPT)) states.delete(oldest);
}

export function recall(
  key: string,
  doc: Text,
): { selection: EditorSelection; history: Extension } | undefined {
  const state = states.get(key);
  if (!state?.doc.eq(doc)) return undefined;
  return { selection: state.selection, history: historyField.init(() => state.field(historyField)) };
}

/** Lets editing go on in a copy where it stopped in the original. */
export function carryOver(from: string, to: string): void {
  const state = states.get(from);
  if (state) remember(to, state);
}
