import { byId, call, on } from "../host";
import { flush } from "./actions";
import { navigation } from "./navigation.svelte";
import { app } from "./state.svelte";
import { report } from "./toasts.svelte";

export async function start(): Promise<void> {
  await on("changed", () => {
    app.version += 1;
    void navigation.reload();
  });
  await on("closing", () => void flush().then(() => call("quit"), report));
  app.session = await call("session");
  await navigation.open(app.session.startAt ? [byId(app.session.startAt)] : []);
}
