// Runs `next build` or `next dev` without telemetry, and the latter in local mode.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { launchVariables } from "./launch";
import { print } from "./terminal";

const [task = "build", ...rest] = process.argv.slice(2);
const HOST = "127.0.0.1";
const dev = task === "dev" ? launchVariables({ host: HOST }) : undefined;
if (dev)
  print(`To use keys from the environment, add #token=${dev.CALLBOARD_ACCESS_TOKEN} to the URL below.`);

const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
const { status } = spawnSync(process.execPath, [next, task, ...rest, ...(dev ? ["--hostname", HOST] : [])], {
  stdio: "inherit",
  env: { ...process.env, ...dev, NEXT_TELEMETRY_DISABLED: "1" },
});
process.exitCode = status ?? 1;
