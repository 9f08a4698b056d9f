// Installs Callboard outside the checkout, as a user would, and does a round trip with Monaco working.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, expect } from "@playwright/test";
import { App } from "./support/app";
import { launchOptions } from "./support/browser";
import { startCallboard } from "./support/callboard";

const npm = (cwd, ...words) => execFileSync("npm", words, { cwd, stdio: ["ignore", "ignore", "inherit"] });

const SOURCES = {
  tarball(folder) {
    npm(".", "pack", "--loglevel", "error", "--pack-destination", folder);
    return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
  },
  "git URL": () => `git+${pathToFileURL(process.cwd())}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  const folder = mkdtempSync(join(tmpdir(), "callboard-install-"));
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", source(folder));
  const callboard = await startCallboard([], {}, folder, join(folder, "node_modules/.bin/callboard"));
  const browser = await chromium.launch(launchOptions());
  try {
    const app = new App(
      await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-write"] }),
    );
    await app.open(callboard.url);
    await app.paste("Tool definition", '{"name": "get_status", "description": "Where an order is."}');
    await app.send();
    await app.click("Use mock");
    await app.replies.nth(1).getByText("finish_reason: stop").waitFor();
    await expect(app.call("get_status")).toContainText("from a fixture");
    const run = [
      "run",
      "node_modules/callboard/dist/server/public/boards/order-support.callboard.json",
      "--provider",
      "practice",
      "--prompt",
      "What does it cost to ship 3 kg express?",
    ];
    expect(execFileSync("node_modules/.bin/callboard", run, { cwd: folder, encoding: "utf8" })).toContain(
      "16.5",
    );
    console.log(`Installed from the ${name}, and did a round trip.`);
  } finally {
    await browser.close();
    callboard.stop();
    rmSync(folder, { recursive: true });
  }
}
