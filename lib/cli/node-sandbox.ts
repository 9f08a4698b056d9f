import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { messageOf } from "../engine/outcome";
import type { SandboxJobs } from "../engine/sandbox/jobs";
import { createSandbox, type Sandbox } from "../engine/sandbox/sandbox";

let worker: Worker | undefined;
let pending = 0;

const sandbox = createSandbox(() => {
  // The build puts the worker beside this module's chunk.
  const started = new Worker(new URL("./sandbox-worker.js", import.meta.url), { env: {} });
  worker = started;
  return {
    api: wrap<SandboxJobs>(nodeEndpoint(started)),
    crashed: new Promise((resolve) => started.on("error", (error) => resolve(messageOf(error)))),
    terminate: () => void started.terminate(),
  };
});

/** The worker keeps the process alive only while it has work. */
function holding<Value>(job: Promise<Value>): Promise<Value> {
  pending++;
  worker?.ref();
  return job.finally(() => --pending === 0 && worker?.unref());
}

/** One sandbox for the whole process. Its thread starts with the first job. */
export const nodeSandbox: Sandbox = {
  validate: (schemaText, valueText) => holding(sandbox.validate(schemaText, valueText)),
  runHandler: (job) => holding(sandbox.runHandler(job)),
};
