import { tick } from "svelte";
import { byId, call, on, toDiagnostic, type Session } from "../host";
import { act, flush } from "./actions";
import { focusMap } from "./focus";
import { memory } from "./memory.svelte";
import { navigation } from "./navigation.svelte";
import { app } from "./state.svelte";
import { report, toast, toasts } from "./toasts.svelte";

export async function start(): Promise<void> {
  addEventListener("unhandledrejection", (event) => report(event.reason));
  memory.saveOnChange();
  try {
    await Promise.all([
      on("changed", catchUp),
      on("closing", () => void close()),
      on("progress", (progress) => (app.progress = progress)),
    ]);
    await begin(await call("session"));
  } catch (error) {
    app.failure = toDiagnostic(error);
  }
}

/** Opens `path`, or asks which map to open or where to make one. */
export async function openMap(path: string | null, create = false): Promise<void> {
  await act(async () => {
    await memory.save();
    const session = await call("openMap", { path, create });
    if (session) await begin(session);
  });
}

async function begin(session: Session): Promise<void> {
  navigation.close();
  toasts.shown = [];
  app.session = session;
  app.failure = session.error;
  app.saveStatus = "saved";
  app.opened += 1;
  if (session.error) return;
  const { focus, selected } = memory.recall(session.remembered);
  const places = [focus, session.startAt].flatMap((id) => (id ? [byId(id)] : []));
  try {
    await navigation.open(places, selected);
  } catch (error) {
    app.failure = toDiagnostic(error);
  }
  await tick();
  focusMap();
}

function catchUp(): void {
  app.version += 1;
  void navigation.reload();
}

async function close(): Promise<void> {
  await memory.save();
  try {
    await flush();
  } catch (error) {
    toast("Your last edit is not saved, so the window stays open.", {
      kind: "error",
      hint: toDiagnostic(error).message,
      action: { label: "Close anyway", run: () => call("quit") },
    });
    // Or the shell would take the next request to close for a sign that the page hangs.
    await call("stayOpen");
    return;
  }
  await call("quit");
}
