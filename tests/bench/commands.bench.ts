import { rmSync } from "node:fs";
import { expect, test, type Sandbox } from "../support";
import { binary } from "../support/sandbox";
import { map, mapFile, RARE_WORD, TASK } from "./maps";
import { median, report, runOnce, timeProcesses, type Cost } from "./measure";

const hexloom = (db: string, ...args: string[]) => [binary("hexloom"), "--db", db, ...args];

test("render, move and search", ({ sandbox }) => {
  const [small, large] = [map(sandbox, 1_000), map(sandbox, 100_000)];
  expect(sandbox.cli("--db", large, "render", TASK)).toBe(sandbox.cli("--db", small, "render", TASK));
  expect(sandbox.cli("--db", large, "search", RARE_WORD)).toContain("Ship search");

  const query = ["sqlite3", large, "SELECT title FROM versions WHERE revision = 50000"];
  const render = hexloom(large, "render", TASK);
  const [onLarge = NaN, onSmall = NaN, ofQuery = NaN] = timeProcesses(sandbox, [
    render,
    hexloom(small, "render", TASK),
    query,
  ]);
  report("render on 100,000 tiles / a one-row sqlite3 query", onLarge, ofQuery, "ms", 3);
  report("render on 100,000 tiles / on 1,000", onLarge, onSmall, "ms", 1.2);
  const peak = (command: string[]) => median(Array.from({ length: 9 }, () => runOnce(sandbox, command).mebibytes));
  report("render's peak memory / that query's", peak(render), peak(query), "MiB", 3);

  const compare = (what: string, ...args: string[]) => {
    const commands = [hexloom(large, ...args), hexloom(small, ...args)];
    const [figure = NaN, baseline = NaN] = timeProcesses(sandbox, commands, 5, 20);
    report(what, figure, baseline, "ms", 3);
  };
  // The other tree is at 5, so every run swaps two subtrees of half the map each.
  compare("moving 50,000 tiles / 500", "mv", "4", "5");
  compare("searching 100,000 tiles for a rare word / 1,000", "search", RARE_WORD);
});

test("import, export and check", ({ sandbox }) => {
  const runs: [Map<string, Cost>, Map<string, Cost>][] = [];
  for (let round = 0; round < 3; round++) runs.push([wholeMapWork(sandbox, 100_000), wholeMapWork(sandbox, 10_000)]);
  for (const work of runs[0]?.[0].keys() ?? []) {
    const of = (size: 0 | 1, part: keyof Cost) => median(runs.map((run) => run[size].get(work)?.[part] ?? NaN));
    report(`${work}, 100,000 tiles / 10,000: time`, of(0, "milliseconds"), of(1, "milliseconds"), "ms", 12);
    report(`${work}, 100,000 tiles / 10,000: peak memory`, of(0, "mebibytes"), of(1, "mebibytes"), "MiB", 10);
  }
});

test("six commands at once", ({ sandbox }) => {
  const config = (count: number) =>
    Array.from({ length: count }, (_, n) => `[context.c${n}]\ncommand = "sleep 0.5"\n`).join("");
  const run = (count: number) => [
    binary("hexloom"),
    "utd",
    "--trust",
    "--config",
    sandbox.write(`${count}.toml`, config(count)),
  ];
  const [six = NaN, one = NaN] = timeProcesses(sandbox, [run(6), run(1)], 1, 7);
  report("six sections of `sleep 0.5` / one", six, one, "ms", 1.15);
});

function wholeMapWork(sandbox: Sandbox, size: number): Map<string, Cost> {
  const [file, scratch] = [mapFile(sandbox, size), sandbox.path("scratch")];
  const [first, second] = [`${scratch}/first.db`, `${scratch}/second.db`];
  rmSync(scratch, { recursive: true, force: true });
  for (const db of [first, second]) sandbox.cli("--db", db, "seed");
  return new Map([
    ["import a map file", runOnce(sandbox, hexloom(first, "import", file))],
    ["export a map file", runOnce(sandbox, hexloom(first, "export", "-o", `${scratch}/out.json`))],
    ["export a folder", runOnce(sandbox, hexloom(first, "export", "-o", `${scratch}/out`))],
    ["import a folder", runOnce(sandbox, hexloom(second, "import", `${scratch}/out`))],
    ["check", runOnce(sandbox, hexloom(first, "check"))],
  ]);
}
