import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure, ModelTurn } from "@/lib/engine/board/format";
import { restoreSetup } from "@/lib/engine/board/snapshots";
import { toolFor } from "@/lib/engine/loop/next-step";
import { toolLabel } from "@/lib/engine/tools/definition";
import { blamedTools, FAILURE_ADVICE, remediesFor } from "@/lib/engine/wire/advice";
import { currentBoard, useBoard } from "@/lib/store/board";
import { applyRemedy, regenerate } from "@/lib/store/conversation";
import { useEndpoint } from "@/lib/store/endpoints";
import { openDialog, showTool } from "@/lib/store/view";
import { Button, LinkButton } from "../ui/button";
import { Code } from "../ui/code";
import { onSingleClick } from "../ui/input-events";
import { Note } from "../ui/note";

const ENDPOINT_FAULTS: Failure["kind"][] = ["auth", "not_found", "quota", "not_an_api", "network", "timeout"];

export default function FailureNote({ turn, failure }: { turn: ModelTurn; failure: Failure }): ReactNode {
  const { title, next } = FAILURE_ADVICE[failure.kind];
  const isLatest = useBoard((board) => board.head === turn.id);
  return (
    <Note tone={failure.kind === "cancelled" ? "info" : "bad"}>
      <p>
        <strong className="font-semibold">{title}</strong>
        {failure.status !== undefined && <span className="text-muted"> · HTTP {failure.status}</span>}
      </p>
      {failure.kind !== "cancelled" && <Code text={failure.message} className="text-xs" />}
      <p>{next}</p>
      <BlamedTools turn={turn} failure={failure} />
      {isLatest && <NextSteps turn={turn} failure={failure} />}
    </Note>
  );
}

function BlamedTools({ turn: { sent }, failure }: { turn: ModelTurn; failure: Failure }): ReactNode {
  const snapshots = useBoard((board) => board.snapshots);
  return blamedTools(failure).map((index) => {
    const source = sent && restoreSetup(snapshots, sent).tools[index];
    if (!source) return null;
    const name = toolLabel(source);
    const show = (): void => showTool(toolFor(currentBoard().tools, name)?.id ?? "");
    return (
      <p key={index}>
        <code>tools[{index}]</code> is <LinkButton onClick={show}>{name}</LinkButton>.
      </p>
    );
  });
}

function NextSteps({ turn, failure }: { turn: ModelTurn; failure: Failure }): ReactNode {
  const remedies = remediesFor(
    failure,
    useBoard((board) => board),
    useEndpoint(),
  );
  return (
    <div className="flex flex-wrap gap-2">
      {remedies.map((remedy) => (
        <Button key={remedy.label} look="primary" onClick={() => applyRemedy(turn, remedy)}>
          {remedy.label}
        </Button>
      ))}
      <Button icon={RefreshCw} onClick={onSingleClick(() => regenerate(turn))}>
        Retry
      </Button>
      {ENDPOINT_FAULTS.includes(failure.kind) && (
        <Button onClick={() => openDialog({ kind: "endpoint" })}>Open the endpoint</Button>
      )}
    </div>
  );
}
