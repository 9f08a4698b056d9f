import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["e2e/live/loop.ts"], globalSetup: "e2e/live/llama-server.ts", testTimeout: 300_000 },
});
