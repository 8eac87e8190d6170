import { expect, test } from "vitest";
import { matchesKeys } from "./keys";

const plain = { code: "", ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ["Ctrl+Z", { key: "z", ctrlKey: true }, true],
  ["Ctrl+Z", { key: "z", metaKey: true }, true],
  ["Ctrl+Z", { key: "Z", ctrlKey: true }, true],
  ["Ctrl+Z", { key: "Z", ctrlKey: true, shiftKey: true }, false],
  ["Ctrl+Z", { key: "z" }, false],
  ["Ctrl+Z", { key: "z", ctrlKey: true, altKey: true }, false],
  ["Ctrl+Z", { key: "я", code: "KeyZ", ctrlKey: true }, true],
  ["Ctrl+Z", { key: "y", code: "KeyZ", ctrlKey: true }, false],
  ["Ctrl+Shift+Z", { key: "Z", ctrlKey: true, shiftKey: true }, true],
  ["?", { key: "?", shiftKey: true }, true],
  ["+", { key: "+" }, true],
  ["Ctrl+,", { key: ",", ctrlKey: true }, true],
  ["F6", { key: "F6", shiftKey: true }, false],
])("%s against %j is %s", (shortcut, press, matches) => {
  expect(matchesKeys({ ...plain, ...press }, shortcut)).toBe(matches);
});
