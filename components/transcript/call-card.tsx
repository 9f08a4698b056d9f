import { Quote } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Call, ModelTurn } from "@/lib/engine/board/format";
import { needOf, toolFor } from "@/lib/engine/loop/next-step";
import { DENIED } from "@/lib/engine/mocks/results";
import { currentBoard, useBoard } from "@/lib/store/board";
import { answer, approve } from "@/lib/store/conversation";
import { useRun } from "@/lib/store/run";
import { showTool } from "@/lib/store/view";
import { Button, IconButton } from "../ui/button";
import { Code } from "../ui/code";
import { onSingleClick } from "../ui/input-events";
import { Badge, Note, type Tone } from "../ui/note";
import { ArgumentList } from "./argument-list";
import { CallFrame } from "./call-frame";
import { NEXT_QUESTION } from "./next-action";
import { ResultForm } from "./result-form";
import { ResultView } from "./result-view";

type Props = { turn: ModelTurn; call: Call };

const INVALID_LABELS = {
  broken_json: "broken JSON",
  cut_off: "cut off",
  unknown_tool: "unknown tool",
  invalid_arguments: "invalid",
};

function statusOf({ failure }: ModelTurn, { verdict }: Call): { tone: Tone; label: string } | undefined {
  if (failure) return { tone: "info", label: "not run" };
  if (verdict?.kind === "invalid") return { tone: "bad", label: INVALID_LABELS[verdict.code] };
  return verdict && { tone: verdict.kind === "valid" ? "good" : "warn", label: verdict.kind };
}

export function CallCard({ turn, call }: Props): ReactNode {
  const { name, verdict } = call;
  const [isExact, setExact] = useState(false);
  const need = useBoard((board) =>
    board.head === turn.id && !turn.failure ? needOf(call, board.tools) : "nothing",
  );
  const isRunning = useRun((run) => run.running.has(call.id));
  const status = statusOf(turn, call);
  const faults = verdict?.kind === "invalid" ? verdict.faults : [];
  const openTool = (): void => {
    const tool = toolFor(currentBoard().tools, name);
    if (tool) showTool(tool.id);
  };
  return (
    <CallFrame
      name={name}
      isWaiting={need === "result" || need === "approval"}
      title={
        <>
          <button
            type="button"
            title="Show this tool"
            className="h-6 truncate font-medium font-mono hover:underline"
            onClick={openTool}
          >
            {name || "(no name)"}
          </button>
          <span className="min-w-0 shrink-100 truncate font-mono text-muted text-xs">{call.serverId}</span>
        </>
      }
      status={
        <>
          <IconButton
            icon={Quote}
            label="Exact argument text"
            aria-pressed={isExact}
            onClick={() => setExact(!isExact)}
          />
          {status && <Badge tone={status.tone}>{status.label}</Badge>}
        </>
      }
    >
      <div data-part="messages" className="space-y-2 px-3 py-2">
        {isExact ? <Code text={call.arguments} /> : <ArgumentList text={call.arguments} faults={faults} />}
        {verdict?.kind === "invalid" && faults.length === 0 && <Note tone="bad">{verdict.message}</Note>}
        {verdict?.kind === "unchecked" && (
          <Note tone="warn">These arguments could not be checked. {verdict.reason}</Note>
        )}
      </div>
      {isRunning || need === "run" ? (
        <p className="border-t px-3 py-2 text-muted">{isRunning ? "Running…" : "Waiting its turn."}</p>
      ) : call.result ? (
        <ResultView turn={turn} call={call} result={call.result} />
      ) : need === "approval" ? (
        <Approval turn={turn} call={call} />
      ) : (
        need === "result" && <ResultForm turn={turn} call={call} />
      )}
    </CallFrame>
  );
}

function Approval({ turn, call }: Props): ReactNode {
  return (
    <div
      {...NEXT_QUESTION}
      className="flex flex-wrap items-center gap-2 border-t bg-warn/6 px-3 py-2 outline-none"
    >
      <p className="mr-auto">This tool has side effects. May it run?</p>
      <Button look="primary" onClick={onSingleClick(() => approve(turn, call))}>
        Approve
      </Button>
      <Button onClick={() => answer(turn, call, DENIED)}>Deny</Button>
    </div>
  );
}
