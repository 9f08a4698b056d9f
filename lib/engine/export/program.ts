import type { Board } from "../board/format";
import type { Endpoint } from "../endpoint/endpoint";
import { sendProblem } from "../loop/send-problem";
import { fail, type Outcome, ok } from "../outcome";
import { planOf } from "./program/plan";
import { pythonProgram } from "./program/python";
import { typescriptProgram } from "./program/typescript";

export const LANGUAGES = ["typescript", "python"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The board's whole tool loop as one file that runs, for the endpoint's API. */
export function exportProgram(board: Board, endpoint: Endpoint, language: Language): Outcome<string> {
  const problem = sendProblem(board, endpoint);
  if (problem) return fail(problem.message);
  if (!board.tools.some((tool) => tool.enabled)) return fail("A program needs at least one enabled tool.");
  return ok((language === "python" ? pythonProgram : typescriptProgram)(planOf(board, endpoint)));
}
