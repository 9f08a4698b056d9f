import { type ReactNode, useEffect, useState } from "react";
import { shallow } from "zustand/shallow";
import { endpointProblem } from "@/lib/engine/endpoint/endpoint";
import { type Probe, testConnection } from "@/lib/engine/endpoint/test-connection";
import { connectionTo, currentEndpoint, type SavedEndpoint } from "@/lib/store/endpoints";
import { askForModels } from "@/lib/store/models";
import { Button } from "../ui/button";
import { ToneIcon } from "../ui/note";

export function ConnectionTest({ endpoint }: { endpoint: SavedEndpoint }): ReactNode {
  const [test, setTest] = useState<{ of: SavedEndpoint; probes?: Probe[] }>();
  // A verdict is about the endpoint as it was, so any change drops it.
  const current = test?.of === endpoint ? test : undefined;
  const isRunning = current !== undefined && !current.probes;
  const problem = endpoint.baseUrl ? endpointProblem(endpoint) : "Give a base URL first.";
  useEffect(() => {
    if (!isRunning) return;
    const controller = new AbortController();
    testConnection(connectionTo(endpoint), controller.signal).then(
      (probes) => controller.signal.aborted || setTest({ of: endpoint, probes }),
    );
    return () => controller.abort();
  }, [isRunning, endpoint]);
  const [isChoosing, setChoosing] = useState(false);
  async function start(): Promise<void> {
    setChoosing(true);
    if (!endpoint.model) await askForModels(endpoint);
    setChoosing(false);
    // That may have chosen the model. Any other change meanwhile calls the test off.
    const now = currentEndpoint();
    if (shallow({ ...now, model: endpoint.model }, endpoint)) setTest({ of: now });
  }
  const isBusy = isChoosing || isRunning;
  return (
    <div className="space-y-2 border-t pt-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button disabled={isBusy || problem !== undefined} onClick={start}>
          {isBusy ? "Testing…" : "Test connection"}
        </Button>
        <span className="text-muted text-xs">{problem ?? "Sends one small request."}</span>
      </div>
      <ul aria-label="Test's findings" aria-live="polite" className="space-y-1">
        {current?.probes?.map(({ subject, works, detail }) => (
          <li key={subject} className="flex gap-2">
            <ToneIcon tone={works === undefined ? "info" : works ? "good" : "bad"} className="mt-0.75" />
            <span className="w-22 shrink-0 font-medium">{subject}</span>
            <span className="wrap-anywhere">{detail}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
