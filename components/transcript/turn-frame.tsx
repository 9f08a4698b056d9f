import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { Turn } from "@/lib/engine/board/format";
import { childrenOf } from "@/lib/engine/board/rewind";
import { useBoard } from "@/lib/store/board";
import { switchBranch } from "@/lib/store/conversation";
import { IconButton } from "../ui/button";

type Props = {
  turn: Turn;
  speaker: string;
  facts?: ReactNode;
  actions?: ReactNode;
  size?: ReactNode;
  children: ReactNode;
};

export function TurnFrame({ turn, speaker, facts, actions, size, children }: Props): ReactNode {
  return (
    <article aria-label={speaker} className="group space-y-1.5 px-2.5 py-2.5 contain-layout">
      <div className="flex min-h-6 flex-wrap items-center gap-x-2">
        <h3 className="font-semibold">{speaker}</h3>
        {facts}
        <Branches turn={turn} />
        <div className="ml-auto flex opacity-0 transition-opacity group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100">
          {actions}
        </div>
        {size}
      </div>
      {children}
    </article>
  );
}

function Branches({ turn }: { turn: Turn }): ReactNode {
  const ids = useBoard(useShallow((board) => childrenOf(board.turns, turn.parent).map(({ id }) => id)));
  if (ids.length < 2) return null;
  const index = ids.indexOf(turn.id);
  const [before, after] = [ids[index - 1], ids[index + 1]];
  return (
    <span className="flex items-center text-muted text-xs tabular-nums">
      <IconButton
        icon={ChevronLeft}
        label="Previous branch"
        disabled={!before}
        onClick={() => before && switchBranch(before)}
      />
      {index + 1}/{ids.length}
      <IconButton
        icon={ChevronRight}
        label="Next branch"
        disabled={!after}
        onClick={() => after && switchBranch(after)}
      />
    </span>
  );
}
