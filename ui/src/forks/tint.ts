import { StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";
import type { LineChange } from "../code/lineChanges";

const CHANGED = Decoration.line({ class: "cm-forkChanged" });
const REMOVED_ABOVE = Decoration.line({ class: "cm-forkRemoved" });
const setTints = StateEffect.define<DecorationSet>();

const tints = StateField.define({
  create: () => Decoration.none,
  update: (before, { effects, changes }) =>
    effects.find((effect) => effect.is(setTints))?.value ?? before.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const look = EditorView.theme({
  ".cm-forkChanged": { background: "var(--success-fill)" },
  ".cm-forkRemoved": { boxShadow: "inset 0 1px var(--danger)" },
});

function decorate(doc: Text, changes: LineChange[]): DecorationSet {
  const startOf = (index: number) => doc.line(Math.min(index + 1, doc.lines)).from;
  const ranges = changes.flatMap(({ line, added }) =>
    added === 0
      ? [REMOVED_ABOVE.range(startOf(line))]
      : Array.from({ length: added }, (_, offset) => CHANGED.range(startOf(line + offset))),
  );
  return Decoration.set(ranges, true);
}

/** Tints the lines that differ from `base`. */
export function tintChangesFrom(base: string): Extension {
  const compare = ViewPlugin.define((view) => {
    const refresh = () =>
      void import("../code/lineChanges").then(({ lineChanges }) => {
        const { doc } = view.state;
        view.dispatch({ effects: setTints.of(decorate(doc, lineChanges(base, doc.toString()))) });
      });
    refresh();
    return {
      update({ docChanged }) {
        if (docChanged) refresh();
      },
    };
  });
  return [tints, look, compare];
}
