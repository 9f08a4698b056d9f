// The requests and replies behind the transcript.
import { KEPT_REPLIES, readEvents } from "../browser/event-log";
import type { Board, ModelTurn } from "../engine/board/format";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { aboutToSend, nextRequest } from "../engine/loop/next-request";
import type { Request } from "../engine/wire/request";
import { derived, pathOf } from "./board";

export { KEPT_REPLIES, readEvents };

/** The conversation's turns that answer a request. */
export const requestsOf: (board: Board) => ModelTurn[] = derived(["turns", "head"], (board) =>
  pathOf(board).filter((turn): turn is ModelTurn => turn.kind === "model" && turn.sent !== undefined),
);

export const upcomingRequest = (board: Board, endpoint: Endpoint): Request =>
  nextRequest(aboutToSend(board), endpoint);
