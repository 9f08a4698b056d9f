import { History } from "lucide-react";
import type { ReactNode } from "react";
import { changedTools } from "@/lib/engine/board/changed-tools";
import type { ModelTurn, ToolChoice } from "@/lib/engine/board/format";
import { costOf, formatCost, formatUsage } from "@/lib/engine/tokens/cost";
import { formatCount, formatDuration } from "@/lib/engine/words";
import { currentBoard, useBoard } from "@/lib/store/board";
import { useEndpoints } from "@/lib/store/endpoints";
import { openDialog } from "@/lib/store/view";
import { Badge } from "../ui/note";
import { ESTIMATED } from "../ui/token-count";

type Props = { turn: ModelTurn };

export function SentWith({ turn: { sent, servedBy } }: Props): ReactNode {
  return (
    <span className="max-w-56 truncate text-muted text-xs">
      {sent ? servedBy || sent.model : "written or imported"}
    </span>
  );
}

export function UsageLine({ turn: { usage } }: Props): ReactNode {
  if (!usage) return null;
  return (
    <span
      className="font-medium text-xs tabular-nums"
      title={
        usage.estimated
          ? `The server reported no usage. ${ESTIMATED}.`
          : "Tokens, as the server reported them."
      }
    >
      {formatUsage(usage)}
    </span>
  );
}

function describeChoice(choice: ToolChoice): string {
  if (choice.mode === "named") return choice.name;
  return choice.mode === "subset"
    ? `${choice.required ? "required" : "auto"} among ${choice.names.join(", ")}`
    : choice.mode;
}

export function TurnDetails({ turn }: Props): ReactNode {
  const { sent, finishReason, usage, timing } = turn;
  const cost = costOf(
    turn,
    useEndpoints((endpoints) => endpoints.prices),
  );
  const details = [
    sent && `tool_choice: ${describeChoice(sent.toolChoice)}`,
    finishReason && `${sent?.api === "responses" ? "status" : "finish_reason"}: ${finishReason}`,
    usage?.cached && `${formatCount(usage.cached)} cached`,
    usage?.reasoning && `${formatCount(usage.reasoning)} reasoning`,
    timing?.firstTokenMs !== undefined && `first token ${formatDuration(timing.firstTokenMs)}`,
    timing && `total ${formatDuration(timing.totalMs)}`,
    cost && formatCost(cost),
  ].filter(Boolean);
  return (
    details.length > 0 && (
      <p className="wrap-anywhere text-muted text-xs tabular-nums">{details.join(" · ")}</p>
    )
  );
}

export function OlderTools({ turn: { sent } }: Props): ReactNode {
  const isOlder = useBoard(
    (board) => sent !== undefined && changedTools(board.tools, board.snapshots, sent).length > 0,
  );
  if (!sent || !isOlder) return null;
  const show = (): void =>
    openDialog({
      kind: "changes",
      tools: changedTools(currentBoard().tools, currentBoard().snapshots, sent),
    });
  return (
    <button
      type="button"
      className="flex h-6 items-center rounded hover:underline"
      title="Show what has changed since"
      onClick={show}
    >
      <Badge tone="warn">
        <History size={12} />
        older definition
      </Badge>
    </button>
  );
}
