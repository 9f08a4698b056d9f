import { ArrowLeft, ArrowRight, Lightbulb, ListChecks, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Lesson, Step } from "@/lib/engine/lessons/format";
import { useBoard } from "@/lib/store/board";
import { useEndpoint } from "@/lib/store/endpoints";
import { goToStep, showMe, suitsLessons, switchToPractice, useSteps } from "@/lib/store/lesson-steps";
import { openSource } from "@/lib/store/lessons";
import { openDialog } from "@/lib/store/view";
import { Button, IconButton, LinkButton } from "../ui/button";
import { Note } from "../ui/note";
import { Prose } from "./prose";
import { Scroller } from "./scroller";

/** Brings a note that has just appeared into the panel's view. */
const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "nearest" });

/** `following` names the lesson after this one. */
export function StepView({
  lesson: { about, steps },
  following,
}: {
  lesson: Lesson;
  following?: string;
}): ReactNode {
  const progress = useBoard((board) => board.progress);
  const isSuited = suitsLessons(useEndpoint());
  const isShowing = useSteps((state) => state.isShowing);
  const [hinted, setHinted] = useState<Step>();
  const [reread, setReread] = useState<number>();
  const index = reread ?? progress?.step ?? 0;
  const step = steps[index];
  if (!progress || !step) return null;
  const isDone = index < progress.step || progress.isDone;
  const isEnd = isDone && index === steps.length - 1;

  function goOn(): void {
    if (reread !== undefined) setReread(index + 1 < (progress?.step ?? 0) ? index + 1 : undefined);
    else if (!isDone) showMe();
    else if (!isEnd) goToStep(index + 1);
    else if (following) openSource({ kind: "lesson", name: following });
    else openDialog({ kind: "lessons" });
  }
  const label = !isDone ? "Show me" : !isEnd ? "Next step" : following ? "Next lesson" : "All lessons";

  return (
    <>
      <Scroller key={index}>
        {!isSuited && (
          <Note tone="warn">
            <p>
              These steps are written for the practice model, on Chat Completions. Another model may act
              differently, and may cost money.{" "}
              <LinkButton onClick={switchToPractice}>Use the practice model</LinkButton>
            </p>
          </Note>
        )}
        {index === 0 && about && (
          <div className="text-muted">
            <Prose text={about} />
          </div>
        )}
        <h3 className="font-semibold text-base tracking-tight">{step.title}</h3>
        <Prose text={step.text} />
        {!isDone && hinted === step && <Hint step={step} index={index} />}
        {isDone && (
          <Note ref={reveal} tone="good" className="scroll-mb-2">
            <Prose text={step.after} />
          </Note>
        )}
      </Scroller>
      <p role="status" className="sr-only">
        {isDone ? `Done. ${step.after.replace(/[`*]/g, "")}` : `Step ${index + 1}: ${step.title}`}
      </p>
      <div className="flex shrink-0 items-center gap-1 border-t py-1.5 pr-2 pl-2">
        <IconButton
          icon={ArrowLeft}
          label="Read the step before"
          disabled={index === 0}
          onClick={() => setReread(index - 1)}
        />
        <span className="mr-auto whitespace-nowrap text-muted text-xs tabular-nums">
          {isEnd ? "All done" : `${index + 1} of ${steps.length}`}
        </span>
        {isEnd && (
          <IconButton icon={ListChecks} label="Checklist" onClick={() => openDialog({ kind: "checklist" })} />
        )}
        {!isDone && (
          <Button
            look="quiet"
            icon={Lightbulb}
            aria-pressed={hinted === step}
            onClick={() => setHinted(hinted === step ? undefined : step)}
          >
            Hint
          </Button>
        )}
        {/* One button throughout, so that the keyboard's focus stays on it from step to step. */}
        <Button
          look={isDone ? "primary" : "plain"}
          icon={isDone ? ArrowRight : Play}
          className="aria-disabled:opacity-45"
          disabled={!isDone && !isSuited}
          aria-disabled={isShowing}
          onClick={(event) => !isShowing && event.detail < 2 && goOn()}
        >
          {label}
        </Button>
      </div>
    </>
  );
}

function Hint({ step, index }: { step: Step; index: number }): ReactNode {
  const unmet = useSteps((state) => state.unmet);
  return (
    <Note ref={reveal} tone="info" className="scroll-mb-2">
      <Prose text={step.hint} />
      {unmet.length > 0 && <p className="text-muted text-xs">Still to happen: {unmet.join(" · ")}</p>}
      {step.from !== undefined && (
        <LinkButton onClick={() => goToStep(index)}>Begin this step again</LinkButton>
      )}
    </Note>
  );
}
