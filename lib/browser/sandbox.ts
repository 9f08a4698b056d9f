import { createSandbox, type Sandbox } from "../engine/sandbox/sandbox";
import { spawned } from "./spawn";

export const sandbox: Sandbox = createSandbox(() =>
  spawned(new Worker(new URL("./sandbox.worker.ts", import.meta.url), { type: "module" })),
);
