import { existsSync } from "node:fs";
import { expect, test } from "../support";
import {
  chooseFromMainMenu,
  dialog,
  expectFocus,
  expectMap,
  expectSelected,
  name,
  place,
  row,
  SHOP,
} from "../support/map";

test("maps are made, opened and found again among the recent ones", async ({ sandbox, shop: app }) => {
  const first = (await app.find("footer .file").attribute("title")) ?? "";
  await chooseFromMainMenu(app, "New map");
  await app.answerDialog(sandbox.path("second.db"));
  await expectMap(app, { centre: "My map" });
  await place(app, 1).click();
  await name(app, "Elsewhere");
  expect(sandbox.tile("get", "1", "--db", "second.db").title).toBe("Elsewhere");

  await app.press("Ctrl+o");
  await app.answerDialog(first);
  await expectMap(app, SHOP);
  await chooseFromMainMenu(app, "second.db");
  await expectSelected(app, "Elsewhere");
});

test("the place in the map and the sizes of the panes outlast a restart", async ({ shop: app }) => {
  const splitters = ["Width of the outline", "Height of the editor"].map((label) =>
    app.find("[role=separator]", label),
  );
  const sizes = () => Promise.all(splitters.map(async (line) => Number(await line.attribute("aria-valuenow"))));
  const [outline = 0, editor = 0] = await sizes();
  for (const splitter of splitters) {
    const { x, y } = await splitter.point();
    await app.drag({ x, y }, { x: x + 40, y: y + 30 });
  }
  await expect.poll(sizes).toEqual([outline + 40, editor - 30]);
  await place(app, 2).click({ count: 2 });
  await expectFocus(app, "Search");
  await place(app, 1).click();

  await app.restart();
  await expectFocus(app, "Search");
  await expectSelected(app, "Index");
  expect(await sizes()).toEqual([outline + 40, editor - 30]);
});

test("a damaged database shows its message, is left untouched, and has ways out", async ({ sandbox, open }) => {
  const damage = `SQLite format 3\0${"not a page ".repeat(800)}`;
  const path = sandbox.write("damaged.db", damage);
  const app = await open({ args: ["--db", path] });
  await app.find("h2", "This map cannot be opened").appears();
  expect(await app.find("[role=alert]").text()).toContain("damaged.db");
  expect(await app.accessibilityProblems()).toEqual([]);

  await app.button("New map").click();
  await app.answerDialog(sandbox.path("fresh.db"));
  await expectFocus(app, "My map");
  // The native dialog looks into the file, and the map must stay shared with other doors all the same.
  for (const direction of [1, 2]) {
    sandbox.cli("add", `${direction}`, "--title", "From a script", "--db", "fresh.db");
    await place(app, direction).find(".title").appears();
  }
  await app.press("Ctrl+o");
  await app.answerDialog(path);
  await app.find("[role=alert]", "damaged.db").appears();
  await app.close();
  expect(sandbox.read("damaged.db")).toBe(damage);
  expect(existsSync(`${path}-wal`)).toBe(false);
});

test("the project folder and the defaults for commands are set and kept", async ({ sandbox, shop: app }) => {
  const bar = app.find("header");
  const repository = sandbox.repository("shop", { "README.md": "Shop\n" }, ["Start"]);
  await bar.button("Project folder").click();
  await app.answerDialog(repository);
  await bar.button("~/shop").appears();

  await chooseFromMainMenu(app, "Settings");
  await dialog(app).button("Default shell").click();
  await app.find("[role=menu]").button("sh").click();
  await dialog(app).find("input").fill("soon");
  await dialog(app).find("[role=alert]", "whole number").appears();
  expect(await app.accessibilityProblems()).toEqual([]);
  await dialog(app).find("input").fill("90\n");
  await dialog(app).disappears();

  await app.restart();
  await chooseFromMainMenu(app, "Settings");
  expect(await dialog(app).find("input").value()).toBe("90");
  expect(await dialog(app).button("Default shell").find(".truncate").text()).toBe("sh");
  await dialog(app).button("Cancel").click();

  await row(app, "Search").click();
  await expectFocus(app, "Search");
  await bar.button("~/shop").click();
  await app.button("Clear the folder of “Shop”").click();
  await bar.button("Project folder…").appears();
});

test("a pane that breaks says so, and the others carry on", async ({ shop: app }) => {
  await app.run(() => {
    for (const item of document.querySelectorAll("[role=treeitem]")) {
      item.scrollIntoView = () => {
        throw new Error("A fault in the outline");
      };
    }
  });
  await place(app, 1).click();
  const outline = app.find("[data-pane=Outline]");
  await outline.find("[role=alert]", "A fault in the outline").appears();
  await place(app, 2).click();
  await expectSelected(app, "Search");
  await outline.button("Try again").click();
  await row(app, "Checkout").appears();
});
