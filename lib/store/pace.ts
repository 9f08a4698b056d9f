// Drawing costs more than a round of the loop, so the page hears of the loop's changes at its own pace.
import { create, type StoreApi, type UseBoundStore } from "zustand";

const TICK_MS = 36;
const PAUSE_MS = 25;
const MAX_STALE_MS = 200;

const untold = new Set<() => void>();
let isHolding = false;
let drawnAt = 0;
let heldSince: number | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Tells every paced store's listeners of what has changed, so that it is drawn together. */
export function drawNow(): void {
  clearTimeout(timer);
  heldSince = undefined;
  drawnAt = performance.now();
  for (const tell of untold) {
    untold.delete(tell);
    tell();
  }
}

function hold(change: () => void, until: number): void {
  isHolding = true;
  try {
    change();
  } finally {
    isHolding = false;
  }
  heldSince ??= performance.now();
  clearTimeout(timer);
  timer = setTimeout(drawNow, Math.min(until, heldSince + MAX_STALE_MS) - performance.now());
}

/** Makes a change now, and draws it when the loop next pauses, which is usually to wait for the model. */
export const drawAtPause = (change: () => void): void => hold(change, performance.now() + PAUSE_MS);

/** Makes a change now, and draws it once a tick has passed since the last drawing. */
export const drawAtTick = (change: () => void): void => hold(change, drawnAt + TICK_MS);

/** A store that `getState` always reads afresh. Its listeners hear at once of any change that is not held. */
export function createPaced<State>(initial: State): UseBoundStore<StoreApi<State>> {
  return create<State>((_set, get, store) => {
    const told = create(() => initial);
    const tell = (): void => told.setState(get(), true);
    store.subscribe(() => {
      untold.add(tell);
      if (!isHolding) drawNow();
    });
    store.subscribe = told.subscribe;
    return initial;
  });
}
