import { readFileSync } from "node:fs";
import { join } from "node:path";
import Mustache from "mustache";
import { expect, test } from "../support";
import { cargoBench, median, report, REPOSITORY } from "./measure";

type Tile = { title: string; coords: string; content?: string; preview?: string };
type Data = { task: Tile; hexPlan: string; composedChildren: Tile[]; structuralChildren: Tile[] };

const seed = (name: string) => readFileSync(join(REPOSITORY, "seeds/templates", `${name}.mustache`), "utf8");

test("build_prompt against mustache.js", ({ sandbox }) => {
  const ours = Number(cargoBench("build_prompt", "--data", sandbox.path("data.json"))) / 1000;
  const data = JSON.parse(sandbox.read("data.json")) as Data;
  // The built-in template itself, with its sub-templates pasted in.
  const template = seed("system").replace(/\{\{@(\w+)\}\}/g, (_, name: string) => seed(`system/${name}`));
  const render = () =>
    Mustache.render(template, view(data))
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  expect(`${render()}\n`).toBe(sandbox.cli("render", "--data", "data.json"));
  const samples = Array.from({ length: 201 }, () => {
    const start = performance.now();
    // V8 puts off joining a string until it is read.
    for (let n = 0; n < 200; n++) Buffer.byteLength(render());
    return (1000 * (performance.now() - start)) / 200;
  });
  report("build_prompt with its source map / mustache.js and a regex", ours, median(samples), "µs", 1);
});

/** The data with the flags that the template reads. */
function view(data: Data): object {
  const flagged = (tile: Tile, index = 0, all = [tile]) => ({
    ...tile,
    hasContent: Boolean(tile.content?.trim()),
    hasPreview: Boolean(tile.preview?.trim()),
    isLast: index === all.length - 1,
  });
  return {
    ...data,
    task: flagged(data.task),
    composedChildren: data.composedChildren.map(flagged),
    structuralChildren: data.structuralChildren.map(flagged),
    hasSubtasks: data.structuralChildren.length > 0,
    isParentTile: data.structuralChildren.length > 0,
    hexplanCoords: `${data.task.coords},0`,
    planIsPending: data.hexPlan.includes("📋"),
  };
}
