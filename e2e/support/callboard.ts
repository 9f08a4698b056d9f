import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const COMMAND = resolve("dist/callboard.js");

/** A folder that goes when this process ends. */
const scratch = mkdtempSync(join(tmpdir(), "callboard-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
export const newFolder = () => mkdtempSync(join(scratch, "in-"));

/** Starts the built command on a free port, with none of this machine's keys. */
export async function startCallboard(flags = [], env = {}, cwd = newFolder(), command = COMMAND) {
  const child = spawn(process.execPath, [command, "--port", "0", "--no-open", ...flags], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  const url = /http\S+/.exec(line)[0];
  return { url, origin: new URL(url).origin, stop: () => child.kill("SIGKILL") };
}

/** A plain `next start`, which is hosted mode. */
export async function startPlainServer(env) {
  const flags = ["start", "--hostname", "127.0.0.1", "--port", "0"];
  const child = spawn(process.execPath, ["node_modules/next/dist/bin/next", ...flags], {
    env: { PATH: process.env.PATH, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  for await (const line of createInterface({ input: child.stdout })) {
    const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (origin) return { origin, stop: () => child.kill("SIGKILL") };
  }
  throw new Error("next start ended without a URL.");
}
