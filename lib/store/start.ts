import { create } from "zustand";
import { database } from "../browser/database";
import { sleep } from "../engine/sleep";
import { isFirstVisit, openFirstBoard } from "./boards";
import { loadEndpoints, readEndpoints } from "./endpoints";
import { startLinting } from "./findings";
import { openLink } from "./importing";
import { startSaving } from "./saving";
import { startCounting } from "./sizes";

const SETTLE_MS = 100;

const useStart = create(() => ({ isDrawn: false, isSettled: false }));

/** The message box is on screen, so the other panes may load. */
export const useIsDrawn = (): boolean => useStart((state) => state.isDrawn);

/** So are they, and the large parts may load: Monaco, the tokenizer and the loop. */
export const useIsSettled = (): boolean => useStart((state) => state.isSettled);

async function load(): Promise<void> {
  startSaving();
  // The database opens meanwhile. The board waits, so that nothing is sent to the wrong endpoint.
  if (!isFirstVisit()) database().catch(() => {});
  await loadEndpoints();
  if (/[?&](lesson|example)=/.test(location.search)) await (await import("./lessons")).openFromUrl();
  else await openFirstBoard();
  openLink();
  addEventListener("storage", ({ key }) => /endpoint|secrets/.test(key ?? "") && readEndpoints());
  addEventListener("hashchange", () => {
    if (location.hash.includes("token=")) loadEndpoints();
    openLink();
  });
  await new Promise(requestAnimationFrame);
  await sleep(0);
  useStart.setState({ isDrawn: true });
  await sleep(SETTLE_MS);
  useStart.setState({ isSettled: true });
  startCounting();
  startLinting();
  import("./page-loop");
  import("../engine/wire/transport");
}

let hasStarted = false;

export function start(): void {
  if (!hasStarted) load();
  hasStarted = true;
}
