import { database } from "../browser/database";
import { takeFromFragment } from "../browser/server";
import { sleep } from "../engine/sleep";
import { isFirstVisit, openFirstBoard } from "./boards";
import { loadEndpoints, readEndpoints } from "./endpoints";
import { startLinting } from "./findings";
import { openLink } from "./importing";
import { startSaving } from "./saving";
import { startCounting } from "./sizes";
import { useStages } from "./stages";

const SETTLE_MS = 100;

let onHydrated = (): void => {};
const hydrated = new Promise<void>((resolve) => {
  onHydrated = resolve;
});

/** The server and the database answer while React hydrates. */
async function load(): Promise<void> {
  startSaving();
  if (!isFirstVisit()) database().catch(() => {});
  // Hydrating puts back the URL that the page loaded with, so nothing can leave it sooner.
  hydrated.then(() => takeFromFragment("token"));
  // The board waits, so that nothing is sent to the wrong endpoint.
  await loadEndpoints();
  if (/[?&](lesson|example)=/.test(location.search)) {
    const [{ openFromUrl }] = await Promise.all([import("./lessons"), hydrated]);
    await openFromUrl();
  } else await Promise.all([openFirstBoard(), hydrated]);
  openLink();
  addEventListener("storage", ({ key }) => /endpoint|secrets/.test(key ?? "") && readEndpoints());
  addEventListener("hashchange", () => {
    if (location.hash.includes("token=")) loadEndpoints();
    openLink();
  });
  await new Promise(requestAnimationFrame);
  await sleep(0);
  useStages.setState({ isDrawn: true });
  await sleep(SETTLE_MS);
  useStages.setState({ isSettled: true });
  startCounting();
  startLinting();
  import("./page-loop");
  import("../engine/wire/transport");
}

export const finishStart = (): void => onHydrated();

if (typeof window !== "undefined") load();
