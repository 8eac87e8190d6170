const MARGIN = 24;

/** Scrolls the list around `element` just far enough to show the character at this offset of its text. */
export function showOffset(element: HTMLElement, offset: number): void {
  const list = element.closest("ol");
  const range = document.createRange();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let left = offset; left >= 0 && texts.nextNode() instanceof Text;) {
    const text = texts.currentNode as Text;
    range.setStart(text, Math.max(0, Math.min(left, text.length - 1)));
    range.setEnd(text, Math.min(left + 1, text.length));
    left -= text.length;
  }
  const [place] = range.getClientRects();
  if (!list || !place) return;
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.max(0, place.bottom + MARGIN - bottom) + Math.min(0, place.top - MARGIN - top);
}
