// What a person can do to a conversation. No move deletes a turn.
import type { Board } from "../board/format";
import { addTurn, callsOf, changeTurn, conversation, findTurn, userTurn } from "../board/turns";
import type { Answer } from "../mocks/answer-call";
import { invalidResult, SKIPPED } from "../mocks/results";

/** A call keeps its first result, whoever else was about to give it one. */
export function withResult(board: Board, turnId: string, callId: string, { result, state }: Answer): Board {
  const turn = findTurn(board.turns, turnId);
  if (!callsOf(turn).some((call) => call.id === callId && !call.result)) return board;
  const { [callId]: typed, ...otherDrafts } = board.drafts;
  return changeTurn(typed === undefined ? board : { ...board, drafts: otherDrafts }, turnId, (current) => ({
    calls: current.calls.map((call) => (call.id === callId ? { ...call, result } : call)),
    state: state ?? current.state,
  }));
}

/** Gives a result to each call that still waits for one. */
export function skipWaitingCalls(board: Board): Board {
  const { head } = board;
  if (head === null || callsOf(findTurn(board.turns, head)).every((call) => call.result)) return board;
  return changeTurn(board, head, ({ calls }) => ({
    calls: calls.map((call) => ({
      ...call,
      result: call.result ?? (call.verdict?.kind === "invalid" ? invalidResult(call.verdict) : SKIPPED),
    })),
  }));
}

/** A message may follow a reply before that has arrived. Its calls are then skipped as they come. */
export function skipIfLeftBehind(board: Board, turnId: string): Board {
  const isFollowed = board.turns.some(({ parent }) => parent === turnId);
  return isFollowed ? { ...skipWaitingCalls({ ...board, head: turnId }), head: board.head } : board;
}

export const sendMessage = (board: Board, text: string): Board =>
  addTurn(skipWaitingCalls(board), userTurn(board.head, text));

/** Steps back to the last message, so that the next reply starts a branch beside the old one. */
export function runAgain(board: Board): Board {
  const message = conversation(board).findLast((turn) => turn.kind !== "model");
  return message ? { ...board, head: message.id } : board;
}

/** Steps back to just before a turn. */
export const rewindTo = (board: Board, turnId: string): Board => ({
  ...board,
  head: findTurn(board.turns, turnId)?.parent ?? null,
});

export const newConversation = (board: Board): Board => ({ ...board, head: null });

/** Renews the run's caps. */
export const continueRun = (board: Board): Board =>
  board.head ? changeTurn(board, board.head, () => ({ renewed: true })) : board;
