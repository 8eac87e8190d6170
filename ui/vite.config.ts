import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [svelte()],
  build: {
    target: "safari16",
    // The content security policy allows fonts from files only.
    assetsInlineLimit: 0,
    // The bundle is read from the binary, never downloaded.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
  test: { include: ["src/**/*.test.ts"], passWithNoTests: true },
});
