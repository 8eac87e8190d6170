import { expect, test } from "vitest";
import { describeChanges, lineChanges } from "./lineChanges";

test("changes are whole lines of the new text", () => {
  expect(lineChanges("a\nb\nc", "a\nx\ny\nb")).toEqual([
    { line: 1, added: 2, removed: 0 },
    { line: 4, added: 0, removed: 1 },
  ]);
});

test.each([
  ["a\r\nb", "a\nb", ""],
  ["a\nb", "a\n1\n2\n3\nb", "3 lines added"],
  ["a\nb\nc", "a\nB\nc\nd", "1 line added, 1 changed"],
  ["a\nb\nc", "a", "2 lines removed"],
])("%j to %j is %j", (before, after, words) => {
  expect(describeChanges(lineChanges(before, after))).toBe(words);
});
