import type { Board } from "../board/format";
import type { Setup } from "../board/snapshots";
import { conversation } from "../board/turns";
import type { Endpoint } from "../endpoint/endpoint";
import { buildRequest, type Request, setupOf } from "../wire/request";
import { choiceForRound } from "./guards";

export const nextSetup = (board: Board, endpoint: Endpoint): Setup =>
  setupOf(board, endpoint, choiceForRound(conversation(board), board.toolChoice, board.keepForcing));

/** The request that would follow the board's head. */
export const nextRequest = (board: Board, endpoint: Endpoint): Request =>
  buildRequest(nextSetup(board, endpoint), conversation(board));
