import { diff } from "@codemirror/merge";

/** `added` lines, from line `line` of the new text on (counted from 0), stand where `removed` lines stood. */
export type LineChange = { line: number; added: number; removed: number };

export function lineChanges(before: string, after: string): LineChange[] {
  // The library compares characters, so each distinct line becomes one. Past the limit, lines share a character.
  const BELOW_SURROGATES = 0xd800;
  const codes = new Map<string, string>();
  const encode = (text: string) =>
    text
      .split(/\r?\n/)
      .map((line) => {
        const code = codes.get(line) ?? String.fromCharCode(codes.size % BELOW_SURROGATES);
        codes.set(line, code);
        return code;
      })
      .join("");
  return diff(encode(before), encode(after), { scanLimit: 2000, timeout: 50 }).map(
    ({ fromA, toA, fromB, toB }) => ({
      line: fromB,
      added: toB - fromB,
      removed: toA - fromA,
    }),
  );
}

/** Such as "3 lines added, 1 changed". */
export function describeChanges(changes: LineChange[]): string {
  const sum = (lines: (change: LineChange) => number) =>
    changes.reduce((total, one) => total + lines(one), 0);
  const changed = sum(({ added, removed }) => Math.min(added, removed));
  const counts = {
    added: sum((one) => one.added) - changed,
    changed,
    removed: sum((one) => one.removed) - changed,
  };
  return Object.entries(counts)
    .filter(([, lines]) => lines > 0)
    .map(([how, lines], index) => `${lines} ${index > 0 ? "" : lines === 1 ? "line " : "lines "}${how}`)
    .join(", ");
}
