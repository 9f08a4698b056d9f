// The reply that is arriving. It lives outside the board, so that a stream redraws nothing else.
import { create } from "zustand";
import type { Draft } from "../engine/wire/reply";

const TICK_MS = 36;

export const useLive = create<{ draft?: Draft }>(() => ({}));

let latest: (() => Draft) | undefined;
let publishedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

export const liveDraft = (): Draft | undefined => latest?.();

function publish(): void {
  clearTimeout(timer);
  timer = undefined;
  publishedAt = performance.now();
  useLive.setState({ draft: latest?.() });
}

/** Shows the draft at most once a tick. */
export function showProgress(draft: () => Draft): void {
  latest = draft;
  const untilTick = publishedAt + TICK_MS - performance.now();
  if (untilTick <= 0) publish();
  else timer ??= setTimeout(publish, untilTick);
}

export function endProgress(): void {
  latest = undefined;
  publish();
  publishedAt = 0;
}
