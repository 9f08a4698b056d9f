import { type ReactNode, useEffect } from "react";
import { type SendProblem, sendProblem } from "@/lib/engine/loop/send-problem";
import { readDefinition } from "@/lib/engine/tools/definition";
import { currentBoard, useBoard } from "@/lib/store/board";
import { useEndpoint } from "@/lib/store/endpoints";
import { useRun } from "@/lib/store/run";
import { openDialog, showInspector, showTool } from "@/lib/store/view";
import { LinkButton } from "../ui/button";
import { Note } from "../ui/note";

/** Why the last attempt sent nothing. It goes once that is mended. */
export function ProblemNote(): ReactNode {
  return useRun((run) => run.problem !== undefined) && <CurrentProblem />;
}

function CurrentProblem(): ReactNode {
  const problem = sendProblem(
    useBoard((board) => board),
    useEndpoint(),
  );
  useEffect(() => {
    if (!problem) useRun.setState({ problem });
  }, [problem]);
  return (
    problem && (
      <Note tone="bad" role="alert">
        <p>
          Nothing was sent. {problem.message}{" "}
          {problem.at !== "choice" && <LinkButton onClick={() => show(problem)}>Show me</LinkButton>}
        </p>
      </Note>
    )
  );
}

function show(problem: SendProblem): void {
  if (problem.at === "endpoint") openDialog({ kind: "endpoint" });
  if (problem.at === "settings") showInspector("settings");
  if (problem.at !== "tool") return;
  const definition = readDefinition(
    currentBoard().tools.find(({ id }) => id === problem.toolId)?.source ?? "",
  );
  showTool(problem.toolId, "definition", definition.ok ? undefined : definition.error.offset);
}
