// The requests and replies behind the transcript.
import { KEPT_REPLIES, readEvents } from "../browser/event-log";
import type { Board, ModelTurn } from "../engine/board/format";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { sendMessage, skipWaitingCalls } from "../engine/loop/moves";
import { nextRequest } from "../engine/loop/next-request";
import type { Request } from "../engine/wire/request";
import { derived, pathOf } from "./board";

export { KEPT_REPLIES, readEvents };

/** The conversation's turns that answer a request. */
export const requestsOf: (board: Board) => ModelTurn[] = derived(["turns", "head"], (board) =>
  pathOf(board).filter((turn): turn is ModelTurn => turn.kind === "model" && turn.sent !== undefined),
);

/** What would go out now, with the message that is typed. After a failure and with no message, that is the retry. */
export function upcomingRequest(board: Board, endpoint: Endpoint): Request {
  const last = pathOf(board).at(-1);
  const head = last?.kind === "model" && last.failure ? last.parent : board.head;
  const next = board.draft.trim() ? sendMessage(board, board.draft) : skipWaitingCalls({ ...board, head });
  return nextRequest(next, endpoint);
}
