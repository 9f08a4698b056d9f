import { test as base, expect } from "@playwright/test";
import { App } from "./app";
import { startCallboard } from "./callboard";
import { startModelServer } from "./model-server";

export { expect };

export const test = base.extend({
  callboard: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const callboard = await startCallboard();
      await use(callboard);
      callboard.stop();
    },
    { scope: "worker" },
  ],

  /** Starts more Callboards and model servers, and ends them with the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  started: async ({}, use) => {
    const all = [];
    await use(async (starting) => all[all.push(await starting) - 1]);
    for (const each of all) each.stop();
  },

  server: async ({ started }, use) => use(await started(startModelServer())),

  /** A console error or a request to another host fails the test. */
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      // The browser logs each refusal by a model's server, and tests ask for those.
      const isRefusal =
        /^Failed to load resource/.test(message.text()) &&
        /\/api\/relay\/|\/v1\//.test(message.location().url);
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!/^(blob:|data:|http:\/\/(127\.0\.0\.1|classroom\.test):)/.test(request.url()))
        faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  app: async ({ page, callboard }, use) => {
    const app = new App(page);
    await app.open(callboard.url);
    await use(app);
  },
});
