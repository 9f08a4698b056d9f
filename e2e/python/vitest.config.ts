import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["e2e/python/programs.ts"],
    globalSetup: "e2e/python/environment.ts",
    testTimeout: 60_000,
  },
});
