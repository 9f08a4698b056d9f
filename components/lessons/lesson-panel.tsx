import { ChevronDown, ChevronUp, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { LESSONS } from "@/lib/engine/lessons/catalogue";
import { useBoard, useOpenBoard } from "@/lib/store/board";
import { lessonOf } from "@/lib/store/lesson-steps";
import { sourceOf, startOver } from "@/lib/store/lessons";
import { IconButton } from "../ui/button";
import { Note } from "../ui/note";
import { LoopDiagram } from "./loop-diagram";
import { Prose } from "./prose";
import { Scroller } from "./scroller";
import { StepView } from "./step-view";

export default function LessonPanel(): ReactNode {
  const name = useBoard((board) => board.name);
  const lesson = useBoard(lessonOf);
  const source = sourceOf(useOpenBoard((open) => open.id));
  const [isFolded, setFolded] = useState(false);
  const names = Object.keys(LESSONS);
  const number = source?.kind === "lesson" ? names.indexOf(source.name) + 1 : 0;
  const hasSteps = !lesson.ok || lesson.value.steps.length > 0;
  return (
    <section aria-label="Lesson" className="flex min-h-0 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-1 pr-2 pl-3.5">
        <h2 className="mr-auto truncate font-medium" title={name}>
          <span className="text-accent">{number ? `Lesson ${number}` : hasSteps ? "Lesson" : "Example"}</span>{" "}
          <span className="ml-1 text-muted">{name}</span>
        </h2>
        {source && <IconButton icon={RotateCcw} label="Start over" onClick={() => startOver(source)} />}
        <IconButton
          icon={isFolded ? ChevronDown : ChevronUp}
          label={isFolded ? "Unfold the lesson" : "Fold the lesson"}
          onClick={() => setFolded(!isFolded)}
        />
      </div>
      {!isFolded && (
        <>
          {!lesson.ok ? (
            <Note tone="bad" role="alert" className="m-3.5 mt-0">
              {lesson.error}
            </Note>
          ) : hasSteps ? (
            <StepView lesson={lesson.value} following={number ? names[number] : undefined} />
          ) : (
            <Scroller>
              <Prose text={lesson.value.about} />
            </Scroller>
          )}
          {/* On a small screen the diagram is at the end of the text instead. */}
          <div className="shrink-0 border-t bg-canvas px-2 pt-2.5 pb-1.5 max-[959px]:hidden [@media(height<50rem)]:hidden">
            <LoopDiagram />
          </div>
        </>
      )}
    </section>
  );
}
