import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "pictures" ? ["pictures.ts"] : ["**/*.test.ts"],
    globalSetup: "support/display.ts",
    // The windows share one display, and so one keyboard focus and one clipboard.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 50 } },
  },
}));
