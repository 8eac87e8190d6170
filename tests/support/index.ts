import { test as base } from "vitest";
import { App, type Launch } from "./app";
import { openShop } from "./map";
import { panesOf, type Panes } from "./panes";
import { Sandbox } from "./sandbox";

export { expect } from "vitest";
export { clipboard, xdotool } from "./desktop";
export { panesOf, SYSTEM_TEMPLATE, TASK_SUB_TEMPLATE } from "./panes";
export { until } from "./wait";
export type { Locator } from "./locator";
export type { App, Sandbox };

type Fixtures = {
  /** An empty home. A window opened on it shows the starter map, unless the CLI has made the map first. */
  sandbox: Sandbox;
  /** Opens the window on the sandbox. It is ended after the test, and pictured first if the test failed. */
  open: (launch?: Launch) => Promise<App>;
  /** Opens the window with the tile at these coordinates in the editor. */
  edit: (coords: string, launch?: Launch) => Promise<Panes>;
  /** The window, open inside a small map of a shop. */
  shop: App;
};

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.remove();
  },
  open: async ({ sandbox, task }, use) => {
    const opened: App[] = [];
    await use(async (launch) => {
      const app = await App.open(sandbox, launch);
      opened.push(app);
      return app;
    });
    for (const app of opened) {
      // The window may be closed already, and then there is nothing to picture.
      if (task.result?.state === "fail") await app.screenshot(`failed-${slug(task.name)}`).catch(() => undefined);
      await app.kill();
    }
  },
  edit: async ({ sandbox, open }, use) => {
    await use(async (coords, launch) => {
      const panes = panesOf(await open(launch), sandbox);
      await panes.select(coords);
      return panes;
    });
  },
  shop: async ({ sandbox, open }, use) => {
    await use(await openShop(sandbox, open));
  },
});

function slug(name: string): string {
  return name.toLowerCase().replace(/\W+/g, "-").slice(0, 60);
}
