import type { Direction } from "../host";

/** One of the fourteen hexagons: a direction of the tile in focus, or that tile itself. */
export type Spot = Direction | "centre";
type Point = { x: number; y: number };
/** A pointy-top hexagon by its centre and its width across the flats, in pixels. */
export type Hex = Point & { spot: Spot; width: number };
export type Arrow = "ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown";

export const HEIGHT_PER_WIDTH = 2 / Math.sqrt(3);
/** From one centre to the next, in widths. */
const PITCH = 1.06;
const ROW = Math.sqrt(3) / 2;
const RING_WIDTH = 2 * PITCH + 1;
const RING_HEIGHT = 2 * PITCH * ROW + HEIGHT_PER_WIDTH;
const WIDEST = 200;
/** Directions 1 to 6: north-west, then clockwise. */
const AROUND = [
  [-0.5, -ROW],
  [0.5, -ROW],
  [1, 0],
  [0.5, ROW],
  [-0.5, ROW],
  [-1, 0],
] as const;

/** Fits the structural ring, and the context ring on its left, into a pane. */
export function layOut(paneWidth: number, paneHeight: number, withContext: boolean): Hex[] {
  const margin = Math.min(24, paneWidth * 0.02);
  const gap = withContext ? Math.min(48, paneWidth * 0.036) : 0;
  const across = Math.max(paneWidth - 2 * margin - gap, 200) / RING_WIDTH;
  const tallest = Math.min(WIDEST, Math.max(paneHeight * 0.9, 150) / RING_HEIGHT);
  // In a narrow pane the context ring takes a larger share, so that its titles stay readable.
  const share = withContext ? Math.min(across * 0.46, Math.max(across * 0.38, 68)) : 0;
  const large = Math.min(tallest, across - share);
  const small = Math.min(across - large, large * 0.85, Math.max(large * 0.6, 86));

  const y = paneHeight / 2;
  const contextWidth = withContext ? small * RING_WIDTH + gap : 0;
  const left = (paneWidth - contextWidth - large * RING_WIDTH) / 2;
  const structural = ring(
    { spot: "centre", x: left + contextWidth + (large * RING_WIDTH) / 2, y, width: large },
    1,
  );
  if (!withContext) return structural;
  return [...structural, ...ring({ spot: 0, x: left + (small * RING_WIDTH) / 2, y, width: small }, -1)];
}

function ring(middle: Hex, sign: 1 | -1): Hex[] {
  const step = middle.width * PITCH;
  const around = AROUND.map(([dx, dy], index) => ({
    spot: sign * (index + 1),
    x: middle.x + dx * step,
    y: middle.y + dy * step,
    width: middle.width,
  }));
  return [middle, ...around];
}

/** Where an arrow key leads. Left and right keep to a row and cross between the rings; up and down keep to a ring. */
export function neighbour(hexes: Hex[], spot: Spot, arrow: Arrow): Spot | undefined {
  const from = hexes.find((hex) => hex.spot === spot);
  if (!from) return undefined;
  const sign = arrow === "ArrowLeft" || arrow === "ArrowUp" ? -1 : 1;
  const side = (difference: number) => Math.sign(Math.round(difference));
  const row = (hex: Hex) => side(hex.y - (hexes[0]?.y ?? 0));
  const isAhead = (hex: Hex) =>
    arrow === "ArrowLeft" || arrow === "ArrowRight"
      ? row(hex) === row(from) && side(hex.x - from.x) === sign
      : row(hex) === row(from) + sign && isStructural(hex.spot) === isStructural(spot);
  // Of two equally near the first wins, and a ring starts with its middle.
  const distance = (hex: Hex) => Math.round(Math.abs(hex.x - from.x) / (from.width * PITCH * 0.5));
  return hexes.filter(isAhead).sort((a, b) => distance(a) - distance(b))[0]?.spot;
}

function isStructural(spot: Spot): boolean {
  return spot === "centre" || spot > 0;
}

/** Text grows more slowly than its hexagon, so a small one stays readable and zooming in shows more of a title. */
export function typeFor(width: number, withStatus: boolean): { fontSize: number; lines: number } {
  const fontSize = Math.min(7 + width * 0.05, width * 0.16);
  const room = width * 0.72 - fontSize * (withStatus ? 2.4 : 1.3);
  return {
    fontSize,
    lines: Math.max(1, Math.min(Math.floor(room / (fontSize * 1.2)), Math.floor(width / 58) + 1)),
  };
}
