import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { until } from "./wait";

declare module "vitest" {
  interface ProvidedContext {
    display: string;
  }
}

/** Gives the run an X server and a window manager of its own, so that it never touches the person's desktop. */
export default async function startDisplay(project: TestProject): Promise<() => void> {
  // With -displayfd the server picks a free display, and prints its number once it is ready.
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(server, "spawn");
  const [number] = (await once(server.stdout, "data")) as [Buffer];
  const display = `:${number.toString().trim()}`;
  const env = { ...process.env, DISPLAY: display };
  const manager = spawn("openbox", ["--config-file", join(import.meta.dirname, "openbox.xml")], {
    env,
    stdio: "ignore",
  });
  const stop = () => {
    manager.kill();
    server.kill();
  };
  try {
    await once(manager, "spawn");
    await until("the window manager", () => execFileSync("xdotool", ["get_num_desktops"], { env, stdio: "pipe" }));
  } catch (error) {
    stop();
    throw error;
  }
  project.provide("display", display);
  return stop;
}
