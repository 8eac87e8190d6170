import type { Extension } from "@codemirror/state";
import { ViewPlugin, type MatchDecorator, type ViewUpdate } from "@codemirror/view";

/** Decorates the matches that are in view. */
export function markMatches(decorator: MatchDecorator): Extension {
  return ViewPlugin.define(
    (view) => ({
      marks: decorator.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = decorator.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}
