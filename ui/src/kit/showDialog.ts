import { flushSync, mount, unmount, type Component } from "svelte";

/** Mounts a dialog until it calls `onclose`, and answers with what it passed. A second dialog never opens over a first. */
export function showDialog<Props extends object, Result>(
  dialog: Component<Props & { onclose: (result?: Result) => void }>,
  props: Props,
): Promise<Result | undefined> {
  if (document.querySelector("dialog[open]")) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const onclose = (result?: Result) => void unmount(mounted).then(() => resolve(result));
    const mounted = mount(dialog, { target: document.body, props: { ...props, onclose } });
    flushSync();
  });
}
