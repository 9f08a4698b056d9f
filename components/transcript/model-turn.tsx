import { Braces, PenLine, RefreshCw } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { ModelTurn } from "@/lib/engine/board/format";
import { regenerate } from "@/lib/store/conversation";
import { useLive } from "@/lib/store/live";
import { useRun } from "@/lib/store/run";
import { openDialog, showInspector } from "@/lib/store/view";
import { IconButton } from "../ui/button";
import { onSingleClick } from "../ui/input-events";
import { Note } from "../ui/note";
import { onDemand } from "../ui/on-demand";
import { Arriving } from "./arriving";
import { CallCard } from "./call-card";
import { ReplyText } from "./reply-text";
import { OlderTools, SentWith, TurnDetails, UsageLine } from "./turn-facts";
import { TurnFrame } from "./turn-frame";

const FailureNote = onDemand(() => import("./failure-note"));

type Props = { turn: ModelTurn };

export function ModelTurnView({ turn }: Props): ReactNode {
  const isLive = useRun((run) => run.request?.turnId === turn.id);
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
      actions={!isLive && <Actions turn={turn} />}
      size={<UsageLine turn={turn} />}
    >
      <Reply turn={turn} isLive={isLive} />
    </TurnFrame>
  );
}

function Actions({ turn }: Props): ReactNode {
  return (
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
  );
}

/** The text stays in place when the reply ends, with whatever the reader has selected or unfolded in it. */
function Reply({ turn, isLive }: Props & { isLive: boolean }): ReactNode {
  const readDraft = useLive((live) => (isLive ? live.draft : undefined));
  const draft = useMemo(() => readDraft?.(), [readDraft]);
  const { text, reasoning } = draft ?? turn;
  return (
    <>
      <ReplyText text={text} reasoning={reasoning} />
      {isLive ? <Arriving draft={draft} /> : <Ending turn={turn} />}
    </>
  );
}

function Ending({ turn }: Props): ReactNode {
  return (
    <>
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
    </>
  );
}
