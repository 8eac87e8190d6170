// The map and the outline, as tests name their parts.
import { expect } from "vitest";
import type { App } from "./app";
import type { Locator } from "./locator";
import type { Sandbox } from "./sandbox";

/** A hexagon: a direction of the tile in focus, or that tile. */
export function place(app: App, spot: number | "centre"): Locator {
  return app.find(`[data-spot="${spot}"]`);
}

export function row(app: App, title: string): Locator {
  return app.find("[role=treeitem] .title", title);
}

export function toast(app: App, text: string): Locator {
  return app.find(".toast", text);
}

export function dialog(app: App): Locator {
  return app.find("dialog");
}

/** Waits until the map holds just these titles, by place. */
export async function expectMap(app: App, titles: Record<string, string>): Promise<void> {
  const read = () =>
    Object.fromEntries(
      [...document.querySelectorAll<HTMLElement>("[data-tile]")].map((hex) => [
        hex.dataset.spot ?? "",
        hex.querySelector(".title")?.textContent,
      ]),
    );
  await expect.poll(() => app.run(read)).toEqual(titles);
}

export async function expectFocus(app: App, title: string): Promise<void> {
  await expect.poll(() => place(app, "centre").find(".title").texts()).toEqual([title]);
}

export async function expectSelected(app: App, title: string): Promise<void> {
  await expect.poll(() => app.find("[data-tile][aria-current=true] .title").texts()).toEqual([title]);
}

export async function expectKeyboardOn(app: App, spot: number | "centre"): Promise<void> {
  await app.find(`[data-spot="${spot}"]:focus`).appears();
}

/** Types the title of the tile that is being named, and waits until it is taken. */
export async function name(app: App, title: string): Promise<void> {
  await app.find(".naming input:focus").appears();
  await app.type(`${title}\n`);
  await app.find(".naming").disappears();
}

export async function chooseFromMenu(app: App, on: Locator, item: string): Promise<void> {
  await on.click({ button: "right" });
  await app.find("[role=menu]").button(item).click();
}

export async function chooseFromMainMenu(app: App, item: string): Promise<void> {
  await app.button("Hexloom menu").click();
  await app.find("[role=menu]").button(item).click();
}

/** Picks a tile or a command in the palette, by keyboard. */
export async function search(app: App, text: string): Promise<void> {
  await app.press("Ctrl+k");
  await app.type(`${text}\n`);
  await app.field("Search tiles and commands").disappears();
}

/** What the map shows inside the tile that `addShop` makes. */
export const SHOP = { centre: "Shop", 1: "Checkout", 2: "Search", "-1": "Style guide" };

export function addShop(sandbox: Sandbox): void {
  sandbox.add("1", { title: "Shop", content: "Sell things." });
  sandbox.add("1,1", { title: "Checkout" });
  sandbox.add("1,2", { title: "Search", content: "Rank products by relevance." });
  sandbox.add("1,2,1", { title: "Index" });
  sandbox.add("1,-1", { title: "Style guide", content: "Small functions." });
}

/** Makes the shop, opens the window and goes into it. */
export async function openShop(sandbox: Sandbox, open: () => Promise<App>): Promise<App> {
  addShop(sandbox);
  const app = await open();
  await row(app, "Shop").click();
  await expectMap(app, SHOP);
  await place(app, "centre").click();
  return app;
}
