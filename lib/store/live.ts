// The reply that is arriving. It lives outside the board, so that a stream redraws nothing else.
import { create } from "zustand";
import { sleep } from "../engine/sleep";
import type { Draft } from "../engine/wire/reply";

const TICK_MS = 42;
/** Pieces that come faster than this are worth reading in batches. */
const FAST_MS = 8;
/** A read this large means that the page is behind. */
const BACKLOG = 32_000;

export const useLive = create<{ draft?: Draft }>(() => ({}));

let latest: (() => Draft) | undefined;
let publishedAt = 0;
let readAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

export const liveDraft = (): Draft | undefined => latest?.();

function publish(): void {
  clearTimeout(timer);
  timer = undefined;
  publishedAt = performance.now();
  useLive.setState({ draft: latest?.() });
}

/** Shows the draft at most once a tick. With `mayPace`, a fast stream is also read only once a tick. */
export async function showProgress(draft: () => Draft, characters: number, mayPace: boolean): Promise<void> {
  latest = draft;
  const isFast = performance.now() - readAt < FAST_MS;
  const untilTick = (): number => publishedAt + TICK_MS - performance.now();
  // A hidden tab's timers are slowed to one a second, which would stall the stream.
  const isPaced = mayPace && isFast && characters < BACKLOG && !document.hidden;
  if (untilTick() <= 1) publish();
  else if (!isPaced) timer ??= setTimeout(publish, untilTick());
  if (isPaced) {
    await sleep(untilTick());
    // If the stream has paused meanwhile, no read will follow to show what came last.
    timer ??= setTimeout(publish, FAST_MS);
  }
  readAt = performance.now();
}

export function endProgress(): void {
  latest = undefined;
  publish();
}
