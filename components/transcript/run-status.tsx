import { Play } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useBoard } from "@/lib/store/board";
import { continueRun, resume } from "@/lib/store/conversation";
import { stepOf, useRun } from "@/lib/store/run";
import { openDialog, showInspector } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Note } from "../ui/note";
import { focusNextAction, NEXT_QUESTION } from "./next-action";

/** Says why a run that is not over stands still, and offers to go on. */
export function RunStatus(): ReactNode {
  const step = useBoard(stepOf);
  const isStepping = useBoard((board) => board.stepMode);
  const isWorking = useRun((run) => run.isWorking);
  const turns = useBoard((board) => board.turns);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer may leave another call waiting
  useEffect(() => {
    if (!isWorking) focusNextAction();
  }, [isWorking, turns]);

  if (isWorking) return null;
  if ("reason" in step) {
    return (
      <Note {...NEXT_QUESTION} tone="warn" className="mx-2.5 outline-none">
        <p>
          <strong className="font-semibold">A guard stopped the run.</strong> {step.reason}
        </p>
        <div className="flex flex-wrap gap-2">
          <Button look="primary" icon={Play} onClick={continueRun}>
            Continue
          </Button>
          <Button onClick={() => showInspector("settings")}>Change the caps</Button>
        </div>
      </Note>
    );
  }
  if (step.kind === "wait") return null;
  const isAsking = step.kind === "ask";
  return (
    <Note {...NEXT_QUESTION} tone="info" className="mx-2.5 outline-none">
      <p>{isAsking ? "Paused before the next request." : "Paused before these calls are run."}</p>
      <div className="flex flex-wrap gap-2">
        <Button look="primary" icon={Play} onClick={resume}>
          {isStepping && isAsking ? "Step" : "Continue"}
        </Button>
        {isAsking && <Button onClick={() => openDialog({ kind: "request" })}>Edit the request first</Button>}
        {isAsking && <Button onClick={() => openDialog({ kind: "reply" })}>Reply as the model</Button>}
      </div>
    </Note>
  );
}
