import type { ReactNode } from "react";
import { useBoard } from "@/lib/store/board";
import { lessonOf } from "@/lib/store/lesson-steps";
import { Prose } from "./prose";
import { Scroller } from "./scroller";

/** The step that is under way, for a dialog that covers the lesson. */
export default function StepReminder(): ReactNode {
  const lesson = useBoard(lessonOf);
  const progress = useBoard((board) => board.progress);
  const step = lesson.ok && progress && !progress.isDone && lesson.value.steps[progress.step];
  return (
    step && (
      <div className="flex max-h-28 shrink-0 flex-col border-b bg-accent/4 pt-2.5">
        <Scroller>
          <Prose text={step.text} />
        </Scroller>
      </div>
    )
  );
}
