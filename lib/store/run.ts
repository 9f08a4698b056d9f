// Whether the loop is at work, and how to start and stop it.
import type { Board, Turn } from "../engine/board/format";
import { changeTurn, findTurn } from "../engine/board/turns";
import { newId } from "../engine/id";
import type { Activity } from "../engine/loop/effects";
import type { Loop } from "../engine/loop/loop";
import { nextStep, type Step } from "../engine/loop/next-step";
import type { SendProblem } from "../engine/loop/send-problem";
import { messageOf } from "../engine/outcome";
import { currentBoard, derived } from "./board";
import { liveDraft } from "./live";
import { createPaced } from "./pace";
import { toast } from "./view";

type Run = Activity & { isWorking: boolean; problem?: SendProblem };

export const useRun = createPaced<Run>({ running: new Set(), isWorking: false });

export const stepOf: (board: Board) => Step = derived(["turns", "head", "tools", "caps"], (board) =>
  nextStep(board),
);

let session: { loop: Promise<Loop>; controller: AbortController } | undefined;
const pending = new Set<Promise<void>>();

function startSession(): NonNullable<typeof session> {
  const controller = new AbortController();
  return { controller, loop: import("./page-loop").then(({ pageLoop }) => pageLoop(controller.signal)) };
}

/** Lets the loop work until it needs a person. */
export function work(task: (loop: Loop) => Promise<void> = (loop) => loop.advance()): void {
  session ??= startSession();
  useRun.setState({ isWorking: true, problem: undefined });
  const done = session.loop
    .then(async (loop) => {
      loop.problem = undefined;
      await task(loop);
      useRun.setState({ problem: loop.problem });
    })
    .catch((error) => {
      session = undefined;
      useRun.setState({ request: undefined, running: new Set() });
      toast(`The run stopped on a fault in Callboard: ${messageOf(error)}`);
    })
    .then(() => {
      pending.delete(done);
      useRun.setState({ isWorking: pending.size > 0 });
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
  const step = stepOf(currentBoard());
  if (step.kind === "check") work((loop) => loop.check(step.turn));
}

/** The turn that was arriving when the page was asked to close. */
let leftBehind: Turn | undefined;

export function noteLeaving(): void {
  leftBehind = findTurn(currentBoard().turns, useRun.getState().request?.turnId ?? null);
}

/** The board with as much of the arriving reply as there is, for a page that is closing. */
export function withLiveReply(board: Board): Board {
  const turnId = useRun.getState().request?.turnId;
  const draft = liveDraft();
  if (turnId && draft) {
    const calls = draft.calls.map((call) => ({ ...call, id: newId(), serverId: "" }));
    return changeTurn(board, turnId, () => ({ ...draft, calls }));
  }
  if (leftBehind?.kind !== "model") return board;
  // Leaving cuts the connection, which must not be blamed on the network.
  const { id, failure } = leftBehind;
  return changeTurn(board, id, (turn) =>
    /interrupted|network/.test(turn.failure?.kind ?? "") ? { failure } : {},
  );
}
