import type { Ring } from "../host";
import type { Hex, Spot } from "./layout";
import { spotOf } from "./spots";

const TIMING = { duration: 190, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };

/** The short zoom between rings: the new one grows out of the tile gone into, or closes in on the tile just left. */
export function animateTravel(stage: HTMLElement, hexes: Hex[], from: Ring, to: Ring): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const hexAt = (spot: Spot | undefined) => hexes.find((hex) => hex.spot === spot);
  const centre = hexAt("centre");
  const entered = hexAt(spotOf(from, to.tile.id));
  const left = hexAt(spotOf(to, from.tile.id));
  let transform = "none";
  if (centre && entered) transform = carry(centre, entered, 0.4);
  else if (centre && left) transform = carry(left, centre, 1.7);
  stage.animate({ transform: [transform, "none"], opacity: [0.25, 1] }, TIMING);
}

/** The transform that puts one hexagon where another is, scaled. */
function carry(hex: Hex, onto: Hex, scale: number): string {
  return `translate(${onto.x - hex.x * scale}px, ${onto.y - hex.y * scale}px) scale(${scale})`;
}
