import { createSandbox, type WorkerSandbox } from "../engine/sandbox/sandbox";
import { spawned } from "./spawn";

export const sandbox: WorkerSandbox = createSandbox(() =>
  spawned(new Worker(new URL("./sandbox.worker.ts", import.meta.url), { type: "module" })),
);
