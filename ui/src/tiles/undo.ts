import { act, navigation, reveal, toast } from "../app";
import { byId, call, toDiagnostic, type Reverted } from "../host";

/** Saves what is pending, then makes a change to the map's structure. A failure is reported. */
export function change<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  return act(() => navigation.through(work));
}

/** Says what was just done, with a button that takes back that very change even if others follow it. */
export async function announce(message: string): Promise<void> {
  const latest = (await call("changes")).find(({ door }) => door === "window");
  toast(message, { topic: "change", action: latest && { label: "Undo", run: () => undo(latest.id) } });
}

/** Without an id, takes back the window's last change. */
export function undo(id: number | null = null): Promise<void> {
  return inTurn(() => revert(() => call("undo", { change: id }), "Undone", { label: "Redo", run: redo }));
}

export function redo(): Promise<void> {
  return inTurn(() => revert(() => call("redo"), "Redone", { label: "Undo", run: () => undo() }));
}

let reverting = Promise.resolve();

/** Quick presses take turns, so that the toast that stays tells of the last one. */
function inTurn(step: () => Promise<void>): Promise<void> {
  return (reverting = reverting.then(step, step));
}

async function revert(
  work: () => Promise<Reverted>,
  verb: string,
  action: { label: string; run: () => unknown },
) {
  const reverted = await change(() =>
    work().catch((error: unknown) => {
      // Reaching the end of the history is no failure.
      const { code, message } = toDiagnostic(error);
      if (code !== "not-found") throw error;
      toast(message, { topic: "change" });
    }),
  );
  if (!reverted) return;
  if (reverted.tile && reverted.tile !== navigation.selected) await reveal(byId(reverted.tile));
  toast(`${verb}: ${reverted.label}`, { topic: "change", action });
}
