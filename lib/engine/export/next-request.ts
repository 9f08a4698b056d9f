import type { Board } from "../board/format";
import type { Endpoint } from "../endpoint/endpoint";
import { stringifyJson } from "../json/value";
import { sendMessage } from "../loop/moves";
import { aboutToSend, nextRequest } from "../loop/next-request";
import { nextStep } from "../loop/next-step";
import { sendProblem } from "../loop/send-problem";
import { fail, type Outcome, ok } from "../outcome";
import { curlCommand } from "./curl";

/** The request that would go out now. Where none would, a stand-in message makes one. */
export function exportNextRequest(saved: Board, endpoint: Endpoint): Outcome<string> {
  const problem = sendProblem(saved, endpoint);
  if (problem) return fail(problem.message);
  const due = aboutToSend(saved);
  const board = nextStep(due).kind === "ask" ? due : sendMessage(due, "Your message");
  return ok(curlCommand(endpoint, stringifyJson(nextRequest(board, endpoint).json, 2)));
}
