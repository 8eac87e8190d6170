/** Lets one pane hand the keyboard to another without knowing it. */
function focusTarget(): [request: () => void, answer: (handler: () => void) => () => void] {
  let current: (() => void) | undefined;
  return [
    () => current?.(),
    (handler) => {
      current = handler;
      return () => {
        if (current === handler) current = undefined;
      };
    },
  ];
}

/** The editor may be asked just after the selection changed, before it has loaded that tile. */
export const [focusEditor, onFocusEditor] = focusTarget();
export const [focusMap, onFocusMap] = focusTarget();
export const [focusOutline, onFocusOutline] = focusTarget();
