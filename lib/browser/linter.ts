import type { Remote } from "comlink";
import type { Outcome } from "../engine/outcome";
import { guardedWorker } from "../engine/sandbox/guarded-worker";
import type { LintJobs } from "./lint.worker";
import { spawned } from "./spawn";

const LINT_MS = 20_000;

const run = guardedWorker(() =>
  spawned<LintJobs>(new Worker(new URL("./lint.worker.ts", import.meta.url), { type: "module" })),
);

export const withLinter = <Value>(job: (api: Remote<LintJobs>) => Promise<Value>): Promise<Outcome<Value>> =>
  run({ prepare: "ready", run: job, ms: LINT_MS });
