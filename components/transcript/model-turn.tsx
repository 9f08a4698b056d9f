import { Braces, PenLine, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { ModelTurn } from "@/lib/engine/board/format";
import { regenerate } from "@/lib/store/conversation";
import { openDialog, showInspector } from "@/lib/store/view";
import { IconButton } from "../ui/button";
import { onSingleClick } from "../ui/input-events";
import { Note } from "../ui/note";
import { onDemand } from "../ui/on-demand";
import { CallCard } from "./call-card";
import { ReplyText } from "./reply-text";
import { OlderTools, SentWith, TurnDetails, UsageLine } from "./turn-facts";
import { TurnFrame } from "./turn-frame";

const FailureNote = onDemand(() => import("./failure-note"));

export function ModelTurnView({ turn }: { turn: ModelTurn }): ReactNode {
  return (
    <TurnFrame
      turn={turn}
      speaker="Model"
      facts={
        <>
          <SentWith turn={turn} />
          <OlderTools turn={turn} />
        </>
      }
      actions={
        <>
          {turn.sent && (
            <IconButton
              icon={Braces}
              label="Show the request"
              onClick={() => showInspector("request", turn.id)}
            />
          )}
          <IconButton
            icon={PenLine}
            label="Write this reply yourself"
            onClick={() => openDialog({ kind: "reply", replaces: turn })}
          />
          <IconButton icon={RefreshCw} label="Regenerate" onClick={onSingleClick(() => regenerate(turn))} />
        </>
      }
      size={<UsageLine turn={turn} />}
    >
      <ReplyText text={turn.text} reasoning={turn.reasoning} />
      {turn.calls.map((call) => (
        <CallCard key={call.id} turn={turn} call={call} />
      ))}
      {turn.notices.map(({ code, message }) => (
        <Note key={code} tone="warn">
          {message}
        </Note>
      ))}
      {turn.failure && <FailureNote turn={turn} failure={turn.failure} />}
      <TurnDetails turn={turn} />
    </TurnFrame>
  );
}
