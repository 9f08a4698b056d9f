// The engine's loop with the page's effects. It is loaded after the page is usable.
import { countTokens } from "../browser/counter";
import { storeEvents } from "../browser/event-log";
import { sandbox } from "../browser/sandbox";
import { findTurn } from "../engine/board/turns";
import { MAX_RETRIES } from "../engine/limits";
import { Loop } from "../engine/loop/loop";
import { currentBoard, updateBoard } from "./board";
import { connectionTo, currentEndpoint } from "./endpoints";
import { showProgress, useLive } from "./live";
import { drawAtPause, drawNow } from "./pace";
import { useRun } from "./run";

export function pageLoop(signal: AbortSignal): Loop {
  // It loads while the model is at work, and not after it has answered.
  sandbox.warmUp(currentBoard().tools.some((tool) => tool.enabled && tool.answer === "handler"));
  return new Loop({
    read: currentBoard,
    update: (change) => drawAtPause(() => updateBoard(change)),
    connection: () => connectionTo(currentEndpoint(), true),
    sandbox,
    countTokens,
    retries: MAX_RETRIES,
    signal,
    onActivity: (activity) =>
      drawAtPause(() => {
        useRun.setState(activity);
        if (!activity.request) useLive.setState({ draft: undefined });
      }),
    onProgress: showProgress,
    onEvents(turnId, events) {
      const turn = findTurn(currentBoard().turns, turnId);
      if (turn?.kind !== "model") return;
      // With no calls to hurry on to, the end of the reply is what a person waits for.
      if (turn.calls.length === 0) drawNow();
      storeEvents(turn, events).catch(() => {});
    },
  });
}
