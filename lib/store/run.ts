// The engine's loop, driven from the page.
import { create } from "zustand";
import { countTokens } from "../browser/counter";
import { storeEvents } from "../browser/event-log";
import { sandbox } from "../browser/sandbox";
import { usesRelay } from "../browser/server";
import type { Board } from "../engine/board/format";
import { changeTurn, findTurn } from "../engine/board/turns";
import { newId } from "../engine/id";
import type { Activity } from "../engine/loop/effects";
import { Loop } from "../engine/loop/loop";
import { nextStep, type Step } from "../engine/loop/next-step";
import type { SendProblem } from "../engine/loop/send-problem";
import { messageOf } from "../engine/outcome";
import { MAX_RETRIES } from "../engine/wire/retry";
import { currentBoard, derived, updateBoard } from "./board";
import { connectionTo, currentEndpoint, useEndpoints } from "./endpoints";
import { endProgress, liveDraft, showProgress } from "./live";
import { toast } from "./view";

type Run = Activity & { isWorking: boolean; problem?: SendProblem };

export const useRun = create<Run>(() => ({ running: new Set(), isWorking: false }));

export const stepOf: (board: Board) => Step = derived(["turns", "head", "tools", "caps"], (board) =>
  nextStep(board),
);

let session: { loop: Loop; controller: AbortController } | undefined;
const pending = new Set<Promise<void>>();

function startSession(): NonNullable<typeof session> {
  const controller = new AbortController();
  const loop = new Loop({
    read: currentBoard,
    update: updateBoard,
    connection: () => connectionTo(currentEndpoint(), true),
    sandbox,
    countTokens,
    retries: MAX_RETRIES,
    signal: controller.signal,
    onActivity(activity) {
      useRun.setState(activity);
      if (!activity.request) endProgress();
    },
    // Only the relay's replies are marked no-store, without which the browser falls behind a paced reader.
    onProgress: (draft, characters) =>
      showProgress(draft, characters, usesRelay(currentEndpoint(), useEndpoints.getState().config)),
    onEvents(turnId, events) {
      const turn = findTurn(currentBoard().turns, turnId);
      if (turn?.kind === "model") storeEvents(turn, events).catch(() => {});
    },
  });
  return { loop, controller };
}

/** Lets the loop work until it needs a person. */
export function work(task: (loop: Loop) => Promise<void> = (loop) => loop.advance()): void {
  session ??= startSession();
  const { loop } = session;
  loop.problem = undefined;
  useRun.setState({ isWorking: true, problem: undefined });
  const done = task(loop)
    .catch((error) => {
      session = undefined;
      useRun.setState({ request: undefined, running: new Set() });
      toast(`The run stopped on a fault in Callboard: ${messageOf(error)}`);
    })
    .then(() => {
      pending.delete(done);
      useRun.setState({ isWorking: pending.size > 0, problem: loop.problem });
    });
  pending.add(done);
}

/** Resolves once what had arrived is on the board. */
export async function stop(): Promise<void> {
  session?.controller.abort();
  session = undefined;
  await Promise.all(pending);
}

/** A board that was just opened shows its verdicts, but sends and runs nothing until a person acts. */
export function checkWaitingCalls(): void {
  const step = nextStep(currentBoard());
  if (step.kind === "check") work((loop) => loop.check(step.turn));
}

/** The board with as much of the arriving reply as there is, for a page that is closing. */
export function withLiveReply(board: Board): Board {
  const turnId = useRun.getState().request?.turnId;
  const draft = liveDraft();
  if (!turnId || !draft) return board;
  const calls = draft.calls.map((call) => ({ ...call, id: newId(), serverId: "" }));
  return changeTurn(board, turnId, () => ({ ...draft, calls }));
}
