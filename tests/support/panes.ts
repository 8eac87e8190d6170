import type { TileView } from "../../ui/src/host/api";
import type { App } from "./app";
import type { Sandbox } from "./sandbox";
import { until } from "./wait";

const BUILT_IN = "D1i4gEqbi01JWS2F6I7GUN8ekRiU2mjK,0:1,2";
export const SYSTEM_TEMPLATE = `${BUILT_IN},1`;
export const TASK_SUB_TEMPLATE = `${SYSTEM_TEMPLATE},5`;

/** The editor and the preview of an open window. */
export function panesOf(app: App, sandbox: Sandbox) {
  const editor = app.find("[data-pane=Editor]");
  const preview = app.find("[data-pane=Preview]");
  const content = editor.field("Content");
  const parts = preview.find("ol > li");

  /** Clicks down the outline to a tile, and waits until the editor shows it. */
  async function select(coords: string): Promise<void> {
    const tile = sandbox.get(coords);
    const row = ({ id }: TileView) => app.find(`#outline-${id}`);
    if ((await row(tile).count()) === 0 && /:.*,/.test(tile.coords) && !tile.coords.match(`^${BUILT_IN},\\d$`)) {
      await select(tile.coords.replace(/,[^,]+$/, ""));
    }
    await row(tile).click();
    await editor.find(`[data-open-tile="${tile.id}"]`).appears();
  }

  return {
    app,
    editor,
    preview,
    content,
    parts,
    select,
    accessibilityProblems: () => app.accessibilityProblems("[data-pane=Editor], [data-pane=Preview], dialog"),
    dialog: app.find("dialog"),
    toasts: app.find(".toast"),
    notices: preview.find("[aria-label=Notices]"),
    /** The editor's text, without a placeholder. */
    text: async () =>
      (await content.find(".cm-placeholder").count()) > 0
        ? ""
        : (await content.find(".cm-line").texts()).map((line) => line.replace(/\n$/, "")).join("\n"),
    /** The preview's text, with a blank line between its parts. */
    prompt: async () => (await parts.find(".text").texts()).join("\n\n"),
    /** Types at the end of the content. */
    append: async (text: string) => {
      await content.find(".cm-line").click();
      await app.press("Ctrl+End");
      await app.type(text);
    },
    focused: async (label: string) => {
      const labelOfFocus = () => app.run(() => document.activeElement?.getAttribute("aria-label"));
      await until(`the focus in “${label}”`, async () => (await labelOfFocus()) === label);
    },
  };
}

export type Panes = ReturnType<typeof panesOf>;
