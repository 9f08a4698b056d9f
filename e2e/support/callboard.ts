import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const COMMAND = resolve("dist/callboard.js");

/** Starts the built command on a free port, with none of this machine's keys. */
export async function startCallboard(flags = [], env = {}, cwd = mkdtempSync(join(tmpdir(), "callboard-"))) {
  const child = spawn(process.execPath, [COMMAND, "--port", "0", "--no-open", ...flags], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  const url = /http\S+/.exec(line)[0];
  return { url, origin: new URL(url).origin, stop: () => child.kill("SIGKILL") };
}
