import type { Call, ModelTurn } from "../board/format";
import { changeCall, findTurn } from "../board/turns";
import { invalidResult } from "../mocks/results";
import { fail, type Outcome, ok } from "../outcome";
import type { Effects } from "./effects";
import { Loop } from "./loop";
import { needOf, nextStep, type Stop, toolFor } from "./next-step";

/** What stands in for the person. */
export type Policy = { answer?: string; approve?: boolean };

/** Runs the conversation as far as it can go with nobody there. */
export async function runUnattended(effects: Effects, policy: Policy): Promise<Outcome<Stop>> {
  effects.update((board) => ({ ...board, stepMode: false }));
  const loop = new Loop(effects);

  function standIn(turn: ModelTurn, call: Call): Promise<void> | undefined {
    const need = needOf(call, effects.read().tools);
    if (need === "approval" && policy.approve) {
      effects.update((board) => changeCall(board, turn.id, call.id, { approved: true }));
      return loop.advance();
    }
    if (need !== "result") return undefined;
    if (call.verdict?.kind === "invalid")
      return loop.answer(turn, call, { result: invalidResult(call.verdict) });
    if (call.verdict?.kind !== "valid" || policy.answer === undefined) return undefined;
    return loop.answer(turn, call, { result: { source: "hand", text: policy.answer } });
  }

  /** Answers go in together, so that their delays overlap. A call with side effects goes alone. */
  function nextMove(): Promise<unknown> | undefined {
    const { turns, head, tools } = effects.read();
    const turn = findTurn(turns, head);
    if (turn?.kind !== "model" || turn.failure || effects.signal.aborted) return undefined;
    const moves: Promise<void>[] = [];
    for (const call of turn.calls) {
      const isAlone = toolFor(tools, call.name)?.sideEffects;
      if (isAlone && moves.length > 0) break;
      const move = standIn(turn, call);
      if (move && isAlone) return move;
      if (move) moves.push(move);
    }
    return moves.length > 0 ? Promise.all(moves) : undefined;
  }

  for (let move: Promise<unknown> | undefined = loop.advance(); move; move = nextMove()) await move;
  if (loop.problem) return fail(loop.problem.message);
  const step = nextStep(effects.read());
  return ok(step.kind === "wait" && !effects.signal.aborted ? step : { stop: "cancelled" });
}
