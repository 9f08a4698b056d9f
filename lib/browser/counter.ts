import { guardedWorker } from "../engine/sandbox/guarded-worker";
import type { CountTokens } from "../engine/tokens/estimate";
import { spawned } from "./spawn";
import type { TokenJobs } from "./tokens.worker";

const COUNT_MS = 30_000;
const MAX_CACHED_CHARACTERS = 50_000_000;

const run = guardedWorker(() =>
  spawned<TokenJobs>(new Worker(new URL("./tokens.worker.ts", import.meta.url), { type: "module" })),
);

const counts = new Map<string, number>();
let cachedCharacters = 0;
let batch: { texts: Set<string>; done: Promise<void> } | undefined;

export const knownCount = (text: string): number | undefined => counts.get(text);

/** Whatever is asked for in one go travels to the worker together, and no text is counted twice. */
export const countTokens: CountTokens = async (texts) => {
  const missing = texts.filter((text) => !counts.has(text));
  if (missing.length > 0) {
    batch ??= { texts: new Set(), done: Promise.resolve().then(countBatch) };
    for (const text of missing) batch.texts.add(text);
    await batch.done;
  }
  return texts.map((text) => counts.get(text) ?? roughly(text));
};

const roughly = (text: string): number => Math.ceil(text.length / 4);

async function countBatch(): Promise<void> {
  const texts = [...(batch?.texts ?? [])];
  batch = undefined;
  const counted = await run({
    prepare: "ready",
    run: (api) => api.countEach(texts),
    ms: COUNT_MS,
  });
  if (cachedCharacters > MAX_CACHED_CHARACTERS) {
    counts.clear();
    cachedCharacters = 0;
  }
  for (const [index, text] of texts.entries()) {
    counts.set(text, (counted.ok ? counted.value[index] : undefined) ?? roughly(text));
    cachedCharacters += text.length;
  }
}
