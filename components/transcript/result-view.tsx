import { BookmarkPlus, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Call, ModelTurn, Result } from "@/lib/engine/board/format";
import { formatCount, plural } from "@/lib/engine/words";
import { setDraft, useDraft } from "@/lib/store/board";
import { editResult, saveAsFixture } from "@/lib/store/conversation";
import { useSizes, useTokenCount } from "@/lib/store/sizes";
import { IconButton } from "../ui/button";
import { Code } from "../ui/code";
import { ESTIMATED } from "../ui/token-count";
import { ConsoleLines } from "./console-lines";
import { InlineEdit } from "./inline-edit";
import { OtherParts } from "./other-parts";

const SOURCES: Record<Result["source"], string> = {
  hand: "by hand",
  fixture: "from a fixture",
  handler: "from the handler",
  fault: "from the fault that is switched on",
  invalid: "the call was not run",
  denied: "denied",
  skipped: "skipped",
  imported: "imported",
};

export function ResultView({
  turn,
  call,
  result,
}: {
  turn: ModelTurn;
  call: Call;
  result: Result;
}): ReactNode {
  const edited = useDraft(call.id);
  const mayBeFixture =
    call.verdict?.kind !== "invalid" && ["hand", "handler", "imported"].includes(result.source);
  return (
    <div data-part="results" className="space-y-1 border-t bg-canvas/60 px-3 pt-1.5 pb-2">
      <div className="flex flex-wrap items-center gap-x-2 text-xs">
        <span className="font-medium">Result</span>
        <span className="text-muted">{SOURCES[result.source]}</span>
        <OtherParts parts={result.parts} />
        <span className="ml-auto flex">
          {mayBeFixture && (
            <IconButton
              icon={BookmarkPlus}
              label="Save as fixture"
              onClick={() => saveAsFixture(call, result.text)}
            />
          )}
          <IconButton
            icon={Pencil}
            label="Edit this answer"
            onClick={() => setDraft(call.id, edited ?? result.text)}
          />
        </span>
        <ResultCost turnId={turn.id} text={result.text} />
      </div>
      {edited !== undefined ? (
        <InlineEdit
          code
          draftKey={call.id}
          label="Edited answer"
          text={edited}
          onSave={() => editResult(turn.id, call, edited)}
        />
      ) : result.text.trim() ? (
        <Code text={result.text} fold={600} />
      ) : (
        <p className="text-muted">Empty.</p>
      )}
      <ConsoleLines lines={result.console} />
    </div>
  );
}

/** A result is paid for again in every later request. */
function ResultCost({ turnId, text }: { turnId: string; text: string }): ReactNode {
  const counted = useTokenCount(text);
  const times = useSizes(({ ledger }) => ledger?.timesSent.get(turnId) ?? 0);
  const rate = useSizes(({ ledger }) => ledger?.rate ?? 1);
  if (counted === undefined) return null;
  const size = Math.round(counted * rate);
  return (
    <span
      className="text-muted tabular-nums"
      title={`${ESTIMATED}. Every later request sends a result again.`}
    >
      ~{plural(size, "token")}
      {times > 1 && ` × ${times} requests = ~${formatCount(size * times)} so far`}
    </span>
  );
}
