// The engine's loop with the page's effects. It is loaded after the page is usable.
import { countTokens } from "../browser/counter";
import { storeEvents } from "../browser/event-log";
import { sandbox } from "../browser/sandbox";
import { findTurn } from "../engine/board/turns";
import { MAX_RETRIES } from "../engine/limits";
import { Loop } from "../engine/loop/loop";
import { currentBoard, updateBoard } from "./board";
import { connectionTo, currentEndpoint } from "./endpoints";
import { endProgress, showProgress } from "./live";
import { useRun } from "./run";

export function pageLoop(signal: AbortSignal): Loop {
  return new Loop({
    read: currentBoard,
    update: updateBoard,
    connection: () => connectionTo(currentEndpoint(), true),
    sandbox,
    countTokens,
    retries: MAX_RETRIES,
    signal,
    onActivity(activity) {
      useRun.setState(activity);
      if (!activity.request) endProgress();
    },
    onProgress: showProgress,
    onEvents(turnId, events) {
      const turn = findTurn(currentBoard().turns, turnId);
      if (turn?.kind === "model") storeEvents(turn, events).catch(() => {});
    },
  });
}
