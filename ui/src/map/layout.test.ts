import { describe, expect, test } from "vitest";
import { HEIGHT_PER_WIDTH, layOut, neighbour, type Arrow, type Spot } from "./layout";

const ARROWS: Arrow[] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

describe.each([
  [440, 200],
  [440, 900],
  [518, 327],
  [776, 480],
  [2400, 300],
  [2400, 1300],
])("in a pane of %i by %i", (width, height) => {
  test.each([true, false])("hexagons stay inside and apart (context ring: %s)", (withContext) => {
    const hexes = layOut(width, height, withContext);
    expect(hexes).toHaveLength(withContext ? 14 : 7);
    for (const hex of hexes) {
      expect(Math.abs(hex.x - width / 2) + hex.width / 2).toBeLessThanOrEqual(width / 2);
      expect(Math.abs(hex.y - height / 2) + (hex.width * HEIGHT_PER_WIDTH) / 2).toBeLessThanOrEqual(
        height / 2,
      );
      for (const other of hexes.filter(({ spot }) => spot !== hex.spot)) {
        expect(Math.hypot(hex.x - other.x, hex.y - other.y)).toBeGreaterThan((hex.width + other.width) / 2);
      }
    }
  });

  test("arrow keys reach every place", () => {
    const hexes = layOut(width, height, true);
    const reached = new Set<Spot>(["centre"]);
    for (const spot of reached)
      for (const arrow of ARROWS) reached.add(neighbour(hexes, spot, arrow) ?? spot);
    expect(reached.size).toBe(14);
  });
});

test.each<[Spot, Arrow, Spot | undefined]>([
  ["centre", "ArrowRight", 3],
  ["centre", "ArrowUp", 1],
  ["centre", "ArrowDown", 4],
  [1, "ArrowRight", 2],
  [1, "ArrowDown", "centre"],
  [1, "ArrowLeft", -2],
  [1, "ArrowUp", undefined],
  [3, "ArrowUp", 2],
  [6, "ArrowDown", 5],
  [6, "ArrowLeft", -3],
  [-3, "ArrowLeft", 0],
  [-4, "ArrowRight", 5],
  [-4, "ArrowUp", 0],
])("from %s, %s leads to %s", (from, arrow, to) => {
  expect(neighbour(layOut(776, 480, true), from, arrow)).toBe(to);
});
