// `npm run bench -- [GROUP…]` prints a Markdown table. docs/performance.md gives the method.
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser";
import { startCallboard } from "../support/callboard";
import { commandRows } from "./command-rows";
import { pageRows } from "./page-rows";
import { startPeer } from "./peer";
import { startStreamServer } from "./stream-server";

const { LLAMA_SERVER, LIVE_MODEL, BENCH_RUNS = "3" } = process.env;

function row(name, unit, value, { most, least, control, peer }) {
  const show = (figure) =>
    figure === undefined
      ? ""
      : `${figure.toLocaleString("en-US", { maximumFractionDigits: figure < 30 ? 1 : 0 })} ${unit}`.trim();
  const verdict =
    (most ?? least) === undefined
      ? ""
      : value <= (most ?? value) && value >= (least ?? value)
        ? "met"
        : "**missed**";
  console.log(
    `| ${[name, show(value), show(control), show(peer), show(most ?? least), verdict].join(" | ")} |`,
  );
}

const server = await startStreamServer();
const peer = LLAMA_SERVER && LIVE_MODEL ? await startPeer(LLAMA_SERVER, LIVE_MODEL) : undefined;
server.peer = peer?.proxy;
const callboard = await startCallboard(["--base-url", server.url, "--model", "small"]);
const browser = await chromium.launch(launchOptions());
try {
  const setting = { browser, callboard, server, peer, runs: Number(BENCH_RUNS), row };
  const groups = { ...pageRows(setting), ...commandRows(setting) };
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
  if (chosen.some((name) => !groups[name]))
    throw new Error(`The groups are ${Object.keys(groups).join(", ")}.`);
  console.log(
    "| Work | Callboard | Control | llama.cpp's page | Target | |\n| --- | --- | --- | --- | --- | --- |",
  );
  for (const name of chosen) await groups[name]();
} finally {
  await browser.close();
  for (const started of [callboard, server, peer]) started?.stop();
}
