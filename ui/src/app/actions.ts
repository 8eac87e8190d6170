import { report } from "./toasts.svelte";

type Hook = () => Promise<void> | void;

const hooks = new Set<Hook>();

/**
 * Registers what must be saved before a structural command, an undo, a switch of maps or closing.
 * A hook that rejects stops the action. Answers with the way to unregister.
 */
export function beforeAction(hook: Hook): () => void {
  hooks.add(hook);
  return () => hooks.delete(hook);
}

export async function flush(): Promise<void> {
  for (const hook of [...hooks]) await hook();
}

/** Saves what is pending, then does `work`. A failure is reported, and the answer is then undefined. */
export async function act<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    await flush();
    return await work();
  } catch (error) {
    report(error);
    return undefined;
  }
}
