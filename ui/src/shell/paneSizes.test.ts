import { expect, test } from "vitest";
import { fitPanes } from "./paneSizes";

test("chosen sizes hold while there is room", () => {
  const { outline, preview, editor } = fitPanes({ outline: 300, preview: 600, editor: 500 }, 1920, 1000);
  expect([outline.size, preview.size, editor.size]).toEqual([300, 600, 500]);
});

test("sizes from a large window leave room for the map in a small one", () => {
  const { outline, preview, editor } = fitPanes({ outline: 500, preview: 900, editor: 800 }, 1024, 628);
  expect(1024 - outline.size - preview.size).toBe(440);
  expect(628 - editor.size).toBe(200);
});
