import type { Part, PartKind, Segment, TileId } from "../host";
import type { Tone } from "../kit";

export const TONES: Record<PartKind, Tone> = {
  template: "template",
  task: "task",
  ancestor: "folder",
  context: "context",
  role: "custom",
  subtasks: "task",
  plan: "plan",
  input: "custom",
};

const MOST_PARTS = 150;
/** What the page lays out whole within a frame or two. Parts beyond it are drawn only where they are in view. */
const WHOLE = { part: 12_000, prompt: 60_000 };
/** A span costs about as much to lay out as this many characters. */
const SPAN_COST = 30;

/** A part as the preview draws it. */
export type Block = Part & { length: number; tokens: number | undefined; isLong: boolean };

/** The parts, without the blank lines between them, and with the tail of a very long list as one. */
export function blocksOf(parts: Part[], tokens: number[] | undefined): Block[] {
  const counts = tokens?.length === parts.length ? tokens : undefined;
  const fits = parts.length <= MOST_PARTS;
  const own = fits ? parts : parts.slice(0, MOST_PARTS - 1);
  let budget = WHOLE.prompt;
  return (fits ? own : [...own, joined(parts.slice(own.length))]).map((part, index) => {
    const length = part.segments.reduce((sum, { text }) => sum + text.length, 0);
    const cost = length + SPAN_COST * part.segments.length;
    const isLong = cost > WHOLE.part || (cost > budget && cost > WHOLE.prompt / MOST_PARTS);
    if (!isLong) budget -= cost;
    const tokens =
      index < own.length ? counts?.[index] : counts?.slice(index).reduce((sum, one) => sum + one);
    return { ...part, segments: withoutFinalBreaks(part.segments), length, tokens, isLong };
  });
}

function joined(parts: Part[]): Part {
  const segments = parts.flatMap((part) => part.segments);
  return { label: `${parts.length} more parts`, kind: "template", source: null, segments, command: null };
}

function withoutFinalBreaks(segments: Segment[]): Segment[] {
  const last = segments.findLastIndex(({ text }) => text.trim() !== "");
  return segments
    .slice(0, last + 1)
    .map((one, index) => (index < last ? one : { ...one, text: one.text.trimEnd() }));
}

/** Whether one of these tiles wrote some of the part. */
export function isFrom(part: Part, tiles: (TileId | null)[]): boolean {
  const isOne = (source: TileId | null) => source !== null && tiles.includes(source);
  return isOne(part.source) || part.segments.some(({ source, text }) => isOne(source) && text.trim() !== "");
}
