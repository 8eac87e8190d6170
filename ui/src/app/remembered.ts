import type { TileId } from "../host";

/** In pixels. An absent size follows the window. */
export type PaneSizes = { outline?: number; preview?: number; editor?: number };
export type Remembered = { focus?: TileId; selected?: TileId; expanded: TileId[]; panes: PaneSizes };

/** Keeps whatever is sound in a state that another version may have written. */
export function parseRemembered(text: string | null): Remembered {
  const { focus, selected, expanded, panes } = fieldsOf(parseJson(text));
  const sizes: PaneSizes = {};
  for (const pane of ["outline", "preview", "editor"] as const) {
    const size = fieldsOf(panes)[pane];
    if (typeof size === "number" && size > 0) sizes[pane] = size;
  }
  return {
    focus: isId(focus) ? focus : undefined,
    selected: isId(selected) ? selected : undefined,
    expanded: Array.isArray(expanded) ? expanded.filter(isId) : [],
    panes: sizes,
  };
}

function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" ? { ...value } : {};
}

function isId(value: unknown): value is TileId {
  return typeof value === "string" && /^[\da-f-]{36}$/i.test(value);
}
