import { readdirSync } from "node:fs";
import { clipboard, expect, test } from "../support";
import {
  chooseFromMainMenu,
  chooseFromMenu,
  dialog,
  expectMap,
  expectSelected,
  place,
  SHOP,
  toast,
} from "../support/map";

test("an import is tried first, then adds or replaces, and can be undone", async ({ sandbox, shop: app }) => {
  const mapFile = JSON.stringify({ hexloom: 1, tiles: [{ coords: "me,0:1,1", title: "Basket" }] });
  await chooseFromMainMenu(app, "Import tiles");
  await dialog(app).field("File or folder to import").fill(sandbox.write("broken.json", '{"hexloom": 1, "tiles": ['));
  await dialog(app).find("[role=alert]", "broken.json").appears();

  await dialog(app).button("Choose file").click();
  await app.answerDialog(sandbox.write("basket.json", mapFile));
  await dialog(app).find("[role=alert]", "me,0:1,1").appears();
  expect(await dialog(app).button("Import").attribute("disabled")).toBeDefined();
  expect(await app.accessibilityProblems()).toEqual([]);
  await dialog(app).find("label", "Overwrites").click();
  await dialog(app).find("[role=status]", "1 tile to import").appears();
  expect(sandbox.get("1,1").title).toBe("Checkout");
  await dialog(app).button("Import").click();
  await expectMap(app, { ...SHOP, 1: "Basket" });
  await toast(app, "Imported 1 tile").button("Undo").click();
  await expectMap(app, SHOP);

  await chooseFromMainMenu(app, "Import tiles");
  await dialog(app).find("label", "As context of “Shop”").click();
  await dialog(app).field("File or folder to import").fill(sandbox.write("AGENTS.md", "# Rules\n\nBe brief.\n"));
  await dialog(app).button("Import").click();
  await expectSelected(app, "Rules");
  expect(sandbox.get("1,-2").content).toContain("Be brief.");
});

test("tiles go out as a file or a folder, and a teammate's change comes back", async ({ sandbox, shop: app }) => {
  await chooseFromMenu(app, place(app, 2), "Export tiles");
  await dialog(app).find("label", "One JSON file").click();
  expect(await app.accessibilityProblems()).toEqual([]);
  await dialog(app).button("Export…").click();
  await app.answerDialog(sandbox.path("search.json"));
  await toast(app, "Exported 2 tiles").appears();
  expect(JSON.parse(sandbox.read("search.json"))).toMatchObject({ tiles: [{ title: "Search" }, { title: "Index" }] });

  sandbox.write("shared/.keep", "");
  await chooseFromMenu(app, place(app, "centre"), "Export tiles");
  await dialog(app).button("Export…").click();
  await app.answerDialog(sandbox.path("shared"));
  await toast(app, "Exported 5 tiles").appears();
  for (const file of readdirSync(sandbox.path("shared"), { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".md")) continue;
    sandbox.write(`shared/${file}`, sandbox.read(`shared/${file}`).replace("by relevance", "by price"));
  }

  await chooseFromMainMenu(app, "Import tiles");
  await dialog(app).find("label", "Merges").click();
  await dialog(app).button("Choose folder").click();
  await app.answerDialog(sandbox.path("shared"));
  await dialog(app).button("Import").click();
  await dialog(app).disappears();
  expect(sandbox.get("1,2").content).toBe("Rank products by price.");
});

test("a long import shows how far it is", async ({ sandbox, shop: app }) => {
  const subtree = (coords: string, depth: number): object[] => [
    { coords, title: `Tile ${coords}` },
    ...(depth === 0 ? [] : [1, 2, 3, 4, 5, 6].flatMap((direction) => subtree(`${coords},${direction}`, depth - 1))),
  ];
  const path = sandbox.write("large.json", JSON.stringify({ hexloom: 1, tiles: subtree("me,0:2", 4) }));
  await chooseFromMainMenu(app, "Import tiles");
  await dialog(app).field("File or folder to import").fill(path);
  await dialog(app).find("[role=status]", "1,555 tiles to import").appears();

  // Progress may pass between two looks, so the page keeps all that was said.
  await app.run(() => {
    const status = document.querySelector("dialog [role=status]");
    const keep = () => (document.body.dataset.said = `${document.body.dataset.said ?? ""}${status?.textContent ?? ""}`);
    if (status) new MutationObserver(keep).observe(status, { subtree: true, childList: true, characterData: true });
  });
  await dialog(app).button("Import").click();
  await toast(app, "Imported 1,555 tiles").appears();
  expect(await app.find("body").attribute("data-said")).toMatch(/Importing.*\d+ ?%/);
  await expectSelected(app, "Tile me,0:2");
});

test("Connect an agent gives each client's configuration to copy", async ({ open }) => {
  const app = await open();
  await app.button("Connect an agent").click();
  const first = await dialog(app).find("pre").text();
  await dialog(app).find("[aria-pressed=false]").click();
  await expect.poll(() => dialog(app).find("pre").text()).not.toBe(first);
  await dialog(app).button("Copy configuration").click();
  await dialog(app).button("Copied").appears();
  const copied = await clipboard();
  expect(copied).toBe(await dialog(app).find("pre").value());
  expect(copied).toMatch(/hexloom[^]*mcp/);
  expect(await app.accessibilityProblems()).toEqual([]);
});
