import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Vitest lends the benchmarks its display and its sandboxes. They print figures, and a slow one fails nothing.
export default defineConfig({
  test: {
    root: join(import.meta.dirname, ".."),
    include: ["bench/*.bench.ts"],
    globalSetup: "support/display.ts",
    fileParallelism: false,
    disableConsoleIntercept: true,
    reporters: ["dot"],
    testTimeout: 1_800_000,
  },
});
