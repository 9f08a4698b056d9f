import { wrap } from "comlink";
import type { Spawned } from "../engine/sandbox/guarded-worker";

export function spawned<Api>(worker: Worker): Spawned<Api> {
  return {
    api: wrap<Api>(worker),
    crashed: new Promise((resolve) =>
      worker.addEventListener("error", (event) => resolve(event.message ?? "its script did not load")),
    ),
    terminate: () => worker.terminate(),
  };
}
