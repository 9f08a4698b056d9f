import type { ReactNode } from "react";
import { conversationUsage } from "@/lib/engine/tokens/cost";
import { formatCount, formatMarked } from "@/lib/engine/words";
import { derived, patchBoard, pathOf, useBoard, useIsReady } from "@/lib/store/board";
import { useNextSize } from "@/lib/store/sizes";
import { Check } from "../ui/fields";

const usageOf = derived(["turns", "head"], (board) => conversationUsage(pathOf(board)));

export function Totals(): ReactNode {
  const isReady = useIsReady();
  const stepMode = useBoard((board) => board.stepMode);
  const { input, output, estimated } = useBoard(usageOf);
  return (
    <div className="@container flex min-h-6 flex-wrap items-center gap-x-4 px-3 text-muted text-xs tabular-nums">
      {isReady && (
        <div className="mr-auto" title="Pause before each request">
          <Check label="Step mode" checked={stepMode} onChange={(isOn) => patchBoard({ stepMode: isOn })} />
        </div>
      )}
      {input + output > 0 && (
        <span>
          Conversation: {formatMarked(input + output, estimated)}
          <Unit />
        </span>
      )}
      <NextSize />
    </div>
  );
}

function NextSize(): ReactNode {
  const next = useNextSize();
  return (
    next && (
      <span>
        Next request: ~{formatCount(next.total)}
        <Unit />
      </span>
    )
  );
}

const Unit = (): ReactNode => <span className="@max-[27rem]:sr-only"> tokens</span>;
