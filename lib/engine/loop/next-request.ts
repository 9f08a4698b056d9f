import type { Board } from "../board/format";
import type { Setup } from "../board/snapshots";
import { conversation, findTurn } from "../board/turns";
import type { Endpoint } from "../endpoint/endpoint";
import { buildRequest, type Request, setupOf } from "../wire/request";
import { choiceForRound } from "./guards";
import { sendMessage, skipWaitingCalls } from "./moves";

export const nextSetup = (board: Board, endpoint: Endpoint): Setup =>
  setupOf(board, endpoint, choiceForRound(conversation(board), board.toolChoice, board.keepForcing));

/** The request that would follow the board's head. */
export const nextRequest = (board: Board, endpoint: Endpoint): Request =>
  buildRequest(nextSetup(board, endpoint), conversation(board));

/** The board as it would go out now, with the message that is typed. After a failure and with no message, that is the retry. */
export function aboutToSend(board: Board): Board {
  if (board.draft.trim()) return sendMessage(board, board.draft);
  const last = findTurn(board.turns, board.head);
  return skipWaitingCalls(last?.kind === "model" && last.failure ? { ...board, head: last.parent } : board);
}
