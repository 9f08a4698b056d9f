import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

function installed() {
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return process.env.CHROME_PATH || onPath || [chromium.executablePath()].find(existsSync);
}

const run = (command) => spawnSync(command, { shell: true, stdio: ["inherit", 2, 2], timeout: 600_000 });
const sudo = process.getuid?.() === 0 ? "" : "sudo ";

/** A Chromium or Chrome that is there, else Playwright's, else the system's package. */
export function launchOptions() {
  if (!installed()) run("npx playwright install --with-deps --no-shell chromium");
  if (!installed()) run(`${sudo}apt-get update && ${sudo}apt-get install -y chromium`);
  const executablePath = installed();
  if (!executablePath)
    throw new Error("No browser could be installed. Set CHROME_PATH to a Chromium or Chrome.");
  return {
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      // A name that is not a secure context, as a classroom's is not.
      "--host-resolver-rules=MAP classroom.test 127.0.0.1",
    ],
  };
}
