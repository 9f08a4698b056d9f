import { type ReactNode, useMemo } from "react";
import type { RawTurn } from "@/lib/engine/board/format";
import { checkHistory } from "@/lib/engine/history/check-history";
import { asObject } from "@/lib/engine/json/value";
import { storedJson } from "@/lib/engine/wire/history";
import { openDialog } from "@/lib/store/view";
import { LinkButton } from "../ui/button";
import { Code } from "../ui/code";
import { Note } from "../ui/note";
import { TurnFrame } from "./turn-frame";

export default function RawTurnView({ turn }: { turn: RawTurn }): ReactNode {
  const findings = useMemo(() => checkHistory(asObject(storedJson(turn.body))).slice(0, 20), [turn.body]);
  return (
    <TurnFrame
      turn={turn}
      speaker={turn.edited ? "Edited request" : "Imported request"}
      facts={<span className="text-muted text-xs">stands for the history up to here</span>}
    >
      <div data-part="messages" className="rounded-lg border bg-surface p-2.5 text-xs">
        <Code text={turn.body} fold={400} />
      </div>
      {findings.map(({ severity, message }) => (
        <Note key={message} tone={severity === "error" ? "bad" : "warn"}>
          <p>
            {message} <LinkButton onClick={() => openDialog({ kind: "request" })}>Repair it</LinkButton>
          </p>
        </Note>
      ))}
    </TurnFrame>
  );
}
