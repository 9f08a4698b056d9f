import type { Board } from "../board/format";
import type { Endpoint } from "../endpoint/endpoint";
import { stringifyJson } from "../json/value";
import { sendMessage } from "../loop/moves";
import { nextRequest } from "../loop/next-request";
import { nextStep } from "../loop/next-step";
import { pickUp } from "../loop/pick-up";
import { sendProblem } from "../loop/send-problem";
import { fail, type Outcome, ok } from "../outcome";
import { curlCommand } from "./curl";

/** The request that is due, or else the one that the next message would make. */
export function exportNextRequest(saved: Board, endpoint: Endpoint): Outcome<string> {
  const problem = sendProblem(saved, endpoint);
  if (problem) return fail(problem.message);
  const resumed = pickUp(saved);
  const board =
    nextStep(resumed).kind === "ask" ? resumed : sendMessage(resumed, resumed.draft.trim() || "Your message");
  return ok(curlCommand(endpoint, stringifyJson(nextRequest(board, endpoint).json, 2)));
}
