// What a person does outside the web view: native dialogs, the window manager and the clipboard.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { inject } from "vitest";
import { until } from "./wait";

async function tool(program: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, DISPLAY: inject("display"), LC_ALL: "C.UTF-8" };
  return (await promisify(execFile)(program, args, { env, maxBuffer: Infinity, timeout: 30_000 })).stdout;
}

export async function xdotool(...args: string[]): Promise<string> {
  return (await tool("xdotool", ...args)).trim();
}

/** The id of the window that has the keyboard. */
export function activeWindow(): Promise<string> {
  return until("a window to have the focus", () => xdotool("getactivewindow"));
}

export function isOpen(window: string): Promise<boolean> {
  return xdotool("getwindowname", window).then(
    () => true,
    () => false,
  );
}

/** The clipboard, as another program would paste it. */
export function clipboard(): Promise<string> {
  return tool("xclip", "-selection", "clipboard", "-out");
}

/** Types a path into the native dialog that opens over `parent`, or cancels the dialog if there is no path. */
export async function answerDialog(parent: string, path: string | null): Promise<void> {
  const dialog = await until("a native dialog", async () => {
    const active = await activeWindow();
    return active !== parent && active;
  });
  if (path !== null) {
    await xdotool("key", "ctrl+l", "ctrl+a");
    // Delete drops whatever GTK has completed after the path.
    await xdotool("type", "--delay", "15", path);
    await xdotool("key", "Delete");
  }
  // GTK passes over Enter while it is still reading the folder.
  let pressedAt = 0;
  await until("the native dialog to close", async () => {
    if ((await activeWindow()) === parent) return true;
    if (Date.now() - pressedAt < 1500) return false;
    pressedAt = Date.now();
    await xdotool("key", path === null ? "Escape" : "Return");
    return false;
  }).catch((cause: unknown) => {
    throw new Error(`The dialog ${dialog} did not take ${String(path)}`, { cause });
  });
}

/** Uses ImageMagick: WebKit's driver waits for the next paint, which never comes on a page at rest. */
export async function picture(window: string, path: string): Promise<void> {
  await tool("import", "-silent", "-window", window, "-strip", path);
}
