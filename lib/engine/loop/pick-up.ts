import type { Board } from "../board/format";
import { findTurn } from "../board/turns";
import { rewindTo, sendMessage } from "./moves";

/**
 * A saved board as it goes on: with the prompt, else with its failed request again, else with
 * its draft message, if nothing else is left to do.
 */
export function pickUp(board: Board, prompt?: string): Board {
  if (prompt !== undefined) return sendMessage(board, prompt);
  const last = findTurn(board.turns, board.head);
  if (last?.kind === "model" && last.failure) return rewindTo(board, last.id);
  const isAtEnd = !last || (last.kind === "model" && last.calls.length === 0);
  return isAtEnd && board.draft.trim() ? sendMessage({ ...board, draft: "" }, board.draft) : board;
}
