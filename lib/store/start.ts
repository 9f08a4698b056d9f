import { create } from "zustand";
import { database } from "../browser/database";
import { openFirstBoard } from "./boards";
import { loadEndpoints, readEndpoints } from "./endpoints";
import { startLinting } from "./findings";
import { openLink } from "./importing";
import { startSaving } from "./saving";
import { startCounting } from "./sizes";

const useStart = create(() => ({ isSettled: false }));

/** The page is usable and has drawn itself, so the large, lazy parts may load. */
export const useIsSettled = (): boolean => useStart((state) => state.isSettled);

let hasStarted = false;

async function load(): Promise<void> {
  startSaving();
  // The database opens meanwhile. The board waits, so that nothing is sent to the wrong endpoint.
  database().catch(() => {});
  await loadEndpoints();
  if (/[?&](lesson|example)=/.test(location.search)) await (await import("./lessons")).openFromUrl();
  else await openFirstBoard();
  openLink();
  addEventListener("storage", ({ key }) => /endpoint|secrets/.test(key ?? "") && readEndpoints());
  addEventListener("hashchange", () => {
    if (location.hash.includes("token=")) loadEndpoints();
    openLink();
  });
  setTimeout(() => {
    useStart.setState({ isSettled: true });
    startCounting();
    startLinting();
    import("./page-loop");
    import("../engine/wire/transport");
  }, 100);
}

export function start(): void {
  if (!hasStarted) load();
  hasStarted = true;
}
