import { byId, type Card, type Coords, type Direction, type TileId, type TileRef } from "../host";

/** Which of a tile's places: 1 to 6, −1 to −6, or 0. */
export type Side = "structural" | "context" | "plan";
export type Place = { parent: TileId; direction: Direction };

const DIRECTIONS: Record<Side, Direction[]> = {
  structural: [1, 2, 3, 4, 5, 6],
  context: [-1, -2, -3, -4, -5, -6],
  plan: [0],
};

export function sideOf(direction: Direction | null): Side {
  if (direction === 0) return "plan";
  return direction !== null && direction < 0 ? "context" : "structural";
}

export function freeDirection(children: Pick<Card, "direction">[], side: Side): Direction | undefined {
  return DIRECTIONS[side].find((direction) => children.every((child) => child.direction !== direction));
}

export function childCoords(parent: Coords, direction: Direction): Coords {
  return `${parent}${parent.includes(":") ? "," : ":"}${direction}`;
}

export function isBelow(tile: Coords, ancestor: Coords): boolean {
  return tile.startsWith(ancestor + (ancestor.includes(":") ? "," : ":"));
}

/** With a true minus sign. */
export function directionLabel(direction: Direction): string {
  return String(direction).replace("-", "−");
}

export function hasChildren(card: Card): boolean {
  return card.subtasks + card.contexts > 0 || card.hasPlan;
}

/** A link stands for its target, so that is where its children and its title are. */
export function standsFor(card: Card): TileId {
  return card.linkTarget ?? card.id;
}

/** A place as the shell takes it. Around a link in focus, every place but the plan's is its target's. */
export function address(
  { parent, direction }: Place,
  focus: Card | undefined,
): { parent: TileRef; direction: Direction } {
  return { parent: byId(parent === focus?.id && direction !== 0 ? standsFor(focus) : parent), direction };
}

export function isMovable(card: Card): boolean {
  return card.direction !== null && !card.builtIn;
}
