// biome-ignore-all lint/suspicious/noArrayIndexKey: a draft only grows at its end
import { type ReactNode, useEffect, useState } from "react";
import { MAX_RETRIES } from "@/lib/engine/limits";
import { FAILURE_ADVICE } from "@/lib/engine/wire/advice";
import type { Draft } from "@/lib/engine/wire/reply";
import { clip } from "@/lib/engine/words";
import { useRun } from "@/lib/store/run";
import { Badge, Note } from "../ui/note";
import { CallFrame } from "./call-frame";

/** Long arguments are laid out in blocks, so that only the last one is laid out again. */
const BLOCK = 2000;
/** Of longer arguments, only the end is drawn until they are complete. */
const MAX_BLOCKS = 200;

function blockStarts(length: number): number[] {
  const count = Math.ceil(length / BLOCK);
  const first = Math.max(0, count - MAX_BLOCKS);
  return Array.from({ length: count - first }, (_, index) => (first + index) * BLOCK);
}

/** What stands below a reply's text until the reply is complete. */
export function Arriving({ draft }: { draft: Draft | undefined }): ReactNode {
  if (!draft) return <Waiting />;
  return draft.calls.map((call, index) => (
    <CallFrame key={index} name={call.name} status={<Badge>arriving</Badge>}>
      <div className="px-3 py-2">
        {blockStarts(call.arguments.length).map((start) => (
          <pre key={start} className="whitespace-pre-wrap break-all contain-content">
            {call.arguments.slice(start, start + BLOCK)}
          </pre>
        ))}
      </div>
    </CallFrame>
  ));
}

function Waiting(): ReactNode {
  const retry = useRun((run) => run.request?.retry);
  const [now, setNow] = useState(Date.now);
  const [since] = useState(now);
  useEffect(() => {
    const clock = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(clock);
  }, []);
  const waited = Math.floor((now - since) / 1000);
  if (!retry)
    return <p className="text-muted tabular-nums">Waiting for the model…{waited >= 2 && ` ${waited} s`}</p>;
  return (
    <Note tone="warn">
      <p>
        <strong className="font-semibold">{FAILURE_ADVICE[retry.failure.kind].title}.</strong>{" "}
        {clip(retry.failure.message, 300)}
      </p>
      <p className="tabular-nums">
        Retry {retry.attempt} of {MAX_RETRIES} in {Math.max(0, Math.ceil((retry.at - Date.now()) / 1000))} s.
      </p>
    </Note>
  );
}
