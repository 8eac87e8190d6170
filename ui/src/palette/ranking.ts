/** How well a title fits what was typed: 0 for not at all, higher for better. Every word must be in it. */
export function fit(title: string, query: string): number {
  const text = fold(title);
  const wanted = fold(query).trim();
  const words = wanted.split(/\s+/);
  if (!words.every((word) => text.includes(word))) return 0;
  if (text.replace(/…$/, "") === wanted) return 4;
  if (text.startsWith(wanted)) return 3;
  const starts = text.split(/[^\p{L}\p{N}]+/u);
  return words.every((word) => starts.some((start) => start.startsWith(word))) ? 2 : 1;
}

export function looksLikeCoords(query: string): boolean {
  return /^(id:\S+|\w+,\d+(:[-\d, ]+)?|-?\d(, ?-?\d)+)$/.test(query);
}

function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
