import type { ReactNode } from "react";
import { useOpenBoard } from "@/lib/store/board";
import { Contained } from "../ui/contained";
import { onDemand } from "../ui/on-demand";

const LessonPanel = onDemand(() => import("./lesson-panel"));

/** Puts the board's lesson, if it has one, above its children, or beside them on a small screen that is wider than tall. */
export function WithLesson({ children }: { children: ReactNode }): ReactNode {
  const boardId = useOpenBoard(({ id, board }) => board.lesson && id);
  return (
    <div className="flex h-full flex-col squat:not-has-data-folded:flex-row-reverse">
      {boardId && (
        <div className="flex max-h-[42%] shrink-0 flex-col border-edge border-b bg-surface squat:max-h-none squat:not-has-data-folded:w-[38%] squat:not-has-data-folded:border-l min-[960px]:max-h-[58%]">
          <Contained>
            <LessonPanel key={boardId} />
          </Contained>
        </div>
      )}
      <div className="min-h-0 min-w-0 flex-1">{children}</div>
    </div>
  );
}
