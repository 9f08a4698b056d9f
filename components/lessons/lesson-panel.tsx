import { ChevronDown, ChevronUp, SkipBack, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { LESSONS } from "@/lib/engine/lessons/catalogue";
import { useBoard, useOpenBoard } from "@/lib/store/board";
import { lessonOf } from "@/lib/store/lesson-steps";
import { sourceOf, startOver } from "@/lib/store/lessons";
import { IconButton } from "../ui/button";
import { useMediaQuery } from "../ui/media-query";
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
  // On a small screen, the diagram waits to be asked for.
  const isRoomy = useMediaQuery("(min-width: 960px) and (min-height: 780px)");
  const [hasDiagram = isRoomy, setDiagram] = useState<boolean>();
  const names = Object.keys(LESSONS);
  const number = source?.kind === "lesson" ? names.indexOf(source.name) + 1 : 0;
  const hasSteps = !lesson.ok || lesson.value.steps.length > 0;
  return (
    <section aria-label="Lesson" data-folded={isFolded || undefined} className="flex min-h-0 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-1 pr-2 pl-3.5">
        <h2 className="mr-auto truncate font-medium" title={name}>
          <span className="text-accent">{number ? `Lesson ${number}` : hasSteps ? "Lesson" : "Example"}</span>{" "}
          <span className="ml-1 text-muted">{name}</span>
        </h2>
        <IconButton
          icon={Workflow}
          label="Diagram of the loop"
          aria-pressed={hasDiagram}
          onClick={() => setDiagram(!hasDiagram)}
        />
        {source && <IconButton icon={SkipBack} label="Start over" onClick={() => startOver(source)} />}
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
          {hasDiagram && <LoopDiagram />}
        </>
      )}
    </section>
  );
}
