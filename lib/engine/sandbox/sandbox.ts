import { HANDLER_MS } from "../limits";
import { fail, type Outcome } from "../outcome";
import type { FieldFault } from "../schema/validate";
import { guardedWorker, type Spawned, TIMED_OUT } from "./guarded-worker";
import type { SandboxJobs } from "./jobs";

/** `arguments` and `state` are JSON text. */
export type HandlerJob = { source: string; arguments: string; state: string; seed: string };

export type HandlerOutcome = { console: string[] } & (
  | { ok: true; text: string; state: string }
  | { ok: false; code: "handler_error" | "handler_timeout" | "handler_out_of_memory"; message: string }
);

/** The work that a user's code or pattern can make endless. */
export type Sandbox = {
  validate(schemaText: string, valueText: string): Promise<Outcome<FieldFault[]>>;
  runHandler(job: HandlerJob): Promise<HandlerOutcome>;
};

export const HANDLER_TIMEOUT_MESSAGE = `The handler ran longer than ${HANDLER_MS / 1000} seconds.`;
const VALIDATION_MS = 2000;

/** `warmUp` starts the worker ahead of its first job. */
export type WorkerSandbox = Sandbox & { warmUp(forHandlers: boolean): void };

export function createSandbox(spawn: () => Spawned<SandboxJobs>): WorkerSandbox {
  const run = guardedWorker(spawn);
  return {
    warmUp: (forHandlers) =>
      void run({
        prepare: "ready",
        run: (api) => (forHandlers ? api.startLoadingQuickJs() : api.ready()),
        ms: VALIDATION_MS,
      }),
    async validate(schemaText, valueText) {
      const outcome = await run<Outcome<FieldFault[]>>({
        prepare: "ready",
        run: (api) => api.validate(schemaText, valueText),
        ms: VALIDATION_MS,
      });
      if (outcome.ok) return outcome.value;
      return fail(
        outcome.error === TIMED_OUT
          ? "Validation took too long. A pattern may backtrack without end."
          : `Validation failed: ${outcome.error}`,
      );
    },
    async runHandler(job) {
      // QuickJS stops itself on time and keeps the console, except inside a heavy built-in.
      const outcome = await run<HandlerOutcome>({
        prepare: "loadQuickJs",
        run: (api) => api.runHandler(job),
        ms: HANDLER_MS + 300,
      });
      if (outcome.ok) return outcome.value;
      return outcome.error === TIMED_OUT
        ? { ok: false, code: "handler_timeout", message: HANDLER_TIMEOUT_MESSAGE, console: [] }
        : {
            ok: false,
            code: "handler_error",
            message: `The handler crashed its sandbox: ${outcome.error}`,
            console: [],
          };
    },
  };
}
