import { sleep } from "../sleep";
import { type Trial, type TrialPlan, type Variant, variantBoard } from "./plan";
import { remembering } from "./remembering";
import { runTrial, type TrialEffects } from "./run-trial";

export type RunOptions = TrialPlan & {
  /** How many trials are under way at once. */
  concurrency: number;
  signal: AbortSignal;
  /** The variant's own model is applied on top of this connection. */
  effectsFor(variant: Variant): Omit<TrialEffects, "signal">;
  onTrial?(trial: Trial): void;
};

/** The practice model answers without leaving the thread, so Stop and progress need a pause this often. */
const PAUSE_EVERY_MS = 30;

/** The trials that finished. Those that Stop cut short are left out. */
export async function runTrials(options: RunOptions): Promise<Trial[]> {
  const { signal } = options;
  const finished: Trial[] = [];
  const queue = jobs(options);
  let pause = Promise.resolve();
  let pausedAt = performance.now();

  async function work(): Promise<void> {
    for (const job of queue) {
      const trial = await job();
      if (signal.aborted) return;
      finished.push(trial);
      options.onTrial?.(trial);
      if (performance.now() - pausedAt > PAUSE_EVERY_MS) [pause, pausedAt] = [sleep(0), performance.now()];
      await pause;
    }
  }

  await Promise.all(Array.from({ length: Math.max(1, options.concurrency) }, work));
  return finished;
}

/** Variants take turns, so that they meet the same server load and a stopped run still compares them. */
function* jobs({
  board,
  tests,
  variants,
  trials,
  signal,
  effectsFor,
}: RunOptions): Generator<() => Promise<Trial>> {
  const columns = variants.map((variant) => {
    const effects = effectsFor(variant);
    const connection: TrialEffects["connection"] = () => {
      const { endpoint, fetch } = effects.connection();
      return { fetch, endpoint: { ...endpoint, model: variant.model || endpoint.model } };
    };
    return {
      board: variantBoard(board, variant),
      effects: { ...effects, connection, sandbox: remembering(effects.sandbox) },
    };
  });
  for (let number = 1; number <= trials; number++) {
    for (const [testAt, test] of tests.entries()) {
      for (const [variantAt, column] of columns.entries()) {
        yield async () => ({
          ...(await runTrial(column.board, test, { ...column.effects, signal })),
          test: testAt,
          variant: variantAt,
          number,
        });
      }
    }
  }
}
