import { useEffect, useState } from "react";
import type { Test } from "@/lib/engine/tests/format";
import { runAlone, type TrialRun } from "@/lib/store/trials";

type SoloRun = { isRunning: boolean; run?: TrialRun; start(): void; clear(): void };

/** Tries one test out. Clearing it, or leaving, stops it. */
export function useSoloRun(test: Test): SoloRun {
  const [running, setRunning] = useState<Test>();
  const [run, setRun] = useState<TrialRun>();
  useEffect(() => {
    if (!running) return;
    const controller = new AbortController();
    runAlone(running, controller.signal).then((done) => {
      if (controller.signal.aborted) return;
      setRun(done);
      setRunning(undefined);
    });
    return () => controller.abort();
  }, [running]);
  function clear(): void {
    setRunning(undefined);
    setRun(undefined);
  }
  return { isRunning: running !== undefined, run, start: () => setRunning(test), clear };
}
