import { execFile, execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { TARGETS } from "../../lib/engine/lint/targets";
import { COMMAND, newFolder, startCallboard } from "../support/callboard";
import { generatedTool } from "../support/large-board";
import { median, medians } from "./measures";

const STARTER = JSON.parse(readFileSync("public/boards/order-support.callboard.json", "utf8"));

function inputFile(content) {
  const file = join(newFolder(), "input.json");
  writeFileSync(file, JSON.stringify(content));
  return file;
}

async function timed(action) {
  const started = performance.now();
  await action();
  return { ms: performance.now() - started };
}

export function commandRows({ callboard, server, runs, row }) {
  async function command(content, name, ...flags) {
    const file = inputFile(content);
    const run = () => {
      const { status, stderr } = spawnSync(process.execPath, [COMMAND, name, file, ...flags], {
        maxBuffer: 2 ** 28,
      });
      if (status !== 0 && !(name === "lint" && status === 1))
        throw new Error(`callboard ${name} failed: ${stderr}`);
    };
    return (await medians(runs, () => timed(run))).ms;
  }

  async function commands() {
    const tools = Array.from({ length: 429 }, (_, index) => generatedTool(index));
    row(
      "`callboard lint`, 429 tools, every target",
      "ms",
      await command(tools, "lint", ...TARGETS.flatMap((target) => ["--target", target])),
      { most: 500 },
    );
    const trials = String(Math.ceil(1000 / STARTER.tests.length));
    row(
      "`callboard test`, 1,000 trials",
      "ms",
      await command(STARTER, "test", "--provider", "practice", "--trials", trials),
      { most: 5000 },
    );
  }

  async function commandRounds() {
    const file = inputFile({ ...STARTER, caps: { rounds: 100 } });
    server.arrivals.length = 0;
    await promisify(execFile)(process.execPath, [
      COMMAND,
      "run",
      file,
      "--base-url",
      server.url,
      "--model",
      "small",
      "--prompt",
      "rounds",
    ]);
    row("One round with a handler, in `callboard run`", "ms", median(server.gaps()), { most: 10 });
  }

  async function relay() {
    const request = {
      method: "POST",
      body: JSON.stringify({ messages: [{ role: "user", content: "Hello" }] }),
      headers: { origin: callboard.origin, "x-callboard-base-url": server.url },
    };
    const firstByte = async (url) => {
      const started = performance.now();
      const reader = (await fetch(url, request)).body.getReader();
      await reader.read();
      const ms = performance.now() - started;
      while (!(await reader.read()).done);
      return ms;
    };
    const added = [];
    for (let run = 0; run < 101; run++)
      added.push(
        (await firstByte(`${callboard.origin}/api/relay/chat/completions`)) -
          (await firstByte(`${server.url}/chat/completions`)),
      );
    row("Time that the relay adds to the first token", "ms", median(added), { most: 5 });
  }

  async function install() {
    const [{ unpackedSize }] = JSON.parse(
      /^\[.*/ms.exec(
        execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { encoding: "utf8" }),
      )[0],
    );
    row("Installed size", "MB", unpackedSize / 1e6, { most: 30 });
    const start = await medians(runs, () =>
      timed(async () => {
        const started = await startCallboard();
        await (await fetch(started.origin)).text();
        started.stop();
      }),
    );
    row("Start to first page", "ms", start.ms, { most: 600 });
  }

  return { commandRounds, commands, relay, install };
}
