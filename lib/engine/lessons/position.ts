import type { Board } from "../board/format";
import { callsOf, findTurn } from "../board/turns";
import { needOf, nextStep } from "../loop/next-step";
import { plural } from "../words";

/** A place in the loop's diagram, and whose move it is there. */
export type Position = { at: "message" | "model" | "tools" | "answer"; isStuck?: boolean; words: string };

export function positionOf(board: Board, isAsking: boolean): Position {
  if (isAsking) return { at: "model", words: "The model's move: it is replying." };
  const step = nextStep(board);
  if (step.kind === "ask") return { at: "model", words: "Your move: the next request is ready to send." };
  if (step.kind !== "wait") return { at: "tools", words: "Your code's move: check the calls and run them." };
  switch (step.stop) {
    case "empty":
      return { at: "message", words: "Your move: send a message." };
    case "answered":
      return { at: "answer", words: "No call came, so the loop has ended." };
    case "awaiting_results": {
      const needs = callsOf(findTurn(board.turns, board.head)).map((call) => needOf(call, board.tools));
      const owed = plural(needs.filter((need) => need !== "nothing").length, "result");
      return {
        at: "tools",
        words: needs.includes("approval")
          ? "Your move: approve or deny the call."
          : `Your move: return ${owed}.`,
      };
    }
    case "failed":
      return { at: "model", isStuck: true, words: "Your move: the request failed." };
    case "cancelled":
    case "truncated":
      return { at: "model", isStuck: true, words: "Your move: the reply was cut short." };
    default:
      return { at: "tools", isStuck: true, words: "Your move: a guard stopped the loop." };
  }
}
