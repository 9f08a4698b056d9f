import type { Remote } from "comlink";
import { fail, messageOf, type Outcome, ok } from "../outcome";

/** A started worker. `crashed` settles only if it dies. */
export type Spawned<Api> = { api: Remote<Api>; crashed: Promise<string>; terminate(): void };

export type Job<Api, Value> = {
  /** The method that loads what the job needs. A worker runs it once, and its time is not counted. */
  prepare: { [Name in keyof Api]: Api[Name] extends () => unknown ? Name : never }[keyof Api];
  run(api: Remote<Api>): Promise<Value>;
  ms: number;
};

export const TIMED_OUT = "timed out";

/** Runs jobs one at a time in a worker, and replaces the worker after one that overruns or crashes. */
export function guardedWorker<Api>(
  spawn: () => Spawned<Api>,
): <Value>(job: Job<Api, Value>) => Promise<Outcome<Value>> {
  let worker: Spawned<Api> | undefined;
  const prepared = new Set<keyof Api>();
  let onCrash: (reason: string) => void = () => {};
  let queue: Promise<unknown> = Promise.resolve();

  function start(): Spawned<Api> {
    const started = spawn();
    prepared.clear();
    started.crashed.then((reason) => worker === started && onCrash(reason));
    return started;
  }

  function attempt<Value>(job: Job<Api, Value>): Promise<Outcome<Value>> {
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = (reason: string): void => {
        clearTimeout(timer);
        worker?.terminate();
        worker = undefined;
        resolve(fail(reason));
      };
      onCrash = giveUp;
      const work = async (): Promise<void> => {
        worker ??= start();
        const { api } = worker;
        if (!prepared.has(job.prepare)) await (api[job.prepare] as unknown as () => Promise<void>)();
        prepared.add(job.prepare);
        timer = setTimeout(giveUp, job.ms, TIMED_OUT);
        const value = await job.run(api);
        clearTimeout(timer);
        resolve(ok(value));
      };
      work().catch((error) => giveUp(messageOf(error)));
    });
  }

  return (job) => {
    const outcome = queue.then(() => attempt(job));
    queue = outcome;
    return outcome;
  };
}
