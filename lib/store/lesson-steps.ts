// The open board's lesson: which step it is at, whether that is done, and "Show me".
import { create } from "zustand";
import type { Board } from "../engine/board/format";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { type Scene, unmetChecks } from "../engine/lessons/checks";
import { type Lesson, type Move, readLesson, type Step } from "../engine/lessons/format";
import { beginStep, type Stage, showStep } from "../engine/lessons/show";
import type { Outcome } from "../engine/outcome";
import { sleep } from "../engine/sleep";
import { currentBoard, derived, patchBoard, updateBoard, useOpenBoard } from "./board";
import { changeEndpoint, currentEndpoint, selectEndpoint, useEndpoints } from "./endpoints";
import { withLinter } from "./findings";
import { follow } from "./follow";
import { stop, useRun, work } from "./run";
import { PLAIN, planOf, startTrials, useTrials } from "./trials";
import { setView, showInspector, showTool, toast, useView } from "./view";
import { requestsOf } from "./wire";

/** Long enough to see where a move happens. */
const MOVE_MS = 300;

export const useSteps = create<{ unmet: string[]; isShowing: boolean }>(() => ({
  unmet: [],
  isShowing: false,
}));

export const lessonOf: (board: Board) => Outcome<Lesson> = derived(["lesson"], readLesson);

function stepsNow(): Step[] {
  const lesson = currentBoard().lesson && lessonOf(currentBoard());
  return lesson?.ok ? lesson.value.steps : [];
}

/** The steps describe the practice model's replies, in the words of Chat Completions. */
export const suitsLessons = ({ provider, api }: Endpoint): boolean =>
  provider === "practice" && api === "chat";

export function switchToPractice(): void {
  selectEndpoint("practice");
  changeEndpoint({ api: "chat" });
}

/** Sets the scene for a step. Nothing is sent or run. */
export async function goToStep(index: number): Promise<void> {
  const steps = stepsNow();
  const step = steps[index];
  if (!step) return;
  if (useRun.getState().isWorking) await stop();
  const { draft } = currentBoard();
  updateBoard((board) => ({ ...beginStep(board, step), progress: { step: index, isDone: false } }));
  useEndpoints.setState({ misbehaviour: undefined });
  useSteps.setState({ unmet: [] });
  setView({ toast: undefined, pane: { name: step.open && !step.message ? "tools" : "main" } });
  if (step.open) setView({ toolId: step.open.id, toolTab: step.open.tab, reveal: undefined });
  if (step.from !== undefined) setView({ main: "transcript", inspected: undefined });
  offerTyped(draft, steps);
}

function offerTyped(draft: string, steps: Step[]): void {
  if (draft.trim() && draft !== currentBoard().draft && !steps.some(({ message }) => message === draft))
    toast("The step's message replaced yours.", () => patchBoard({ draft }));
}

function sceneNow(): Scene {
  const board = currentBoard();
  const { inspectorTab: tab, inspected } = useView.getState();
  const requests = requestsOf(board);
  // With none chosen, the Request tab shows the next one and the Reply tab the latest.
  const unchosen = tab === "reply" ? requests.length : requests.length + 1;
  return {
    board,
    inspected: { tab, request: requests.findIndex(({ id }) => id === inspected) + 1 || unchosen },
    testRun: useTrials.getState().run,
    async isAccepted(source, target) {
      const linted = await withLinter((api) =>
        api.lint({ tools: [{ source, enabled: true }], open: 0, target, viaCompatibility: [] }),
      );
      return linted.ok && linted.value.tallies[0]?.[target].errors === 0;
    },
  };
}

/** A step that is done stays done, whatever the learner tries next. */
async function checkStep(): Promise<void> {
  const { progress } = currentBoard();
  const steps = stepsNow();
  const step = progress && steps[progress.step];
  if (!step) return goToStep(0);
  // A hidden tab on the same board leaves it to the one in use, or both would write the progress.
  if (progress.isDone || useRun.getState().isWorking || document.hidden) return;
  const unmet = await unmetChecks(step, sceneNow());
  if (currentBoard().progress !== progress) return;
  useSteps.setState({ unmet });
  if (unmet.length === 0) patchBoard({ progress: { ...progress, isDone: true } });
}

follow(
  () => {
    const { lesson, progress, turns, head, tools } = currentBoard();
    const { inspectorTab, inspected } = useView.getState();
    const [{ isWorking }, { run }] = [useRun.getState(), useTrials.getState()];
    return lesson
      ? [lesson, progress, turns, head, tools, inspectorTab, inspected, isWorking, run, document.hidden]
      : [];
  },
  checkStep,
  [useRun, useTrials, { subscribe: (listener) => document.addEventListener("visibilitychange", listener) }],
);

function bringIntoView(move: Move): void {
  if (move.do === "inspect")
    showInspector(move.tab, move.request ? requestsOf(currentBoard())[move.request - 1]?.id : undefined);
  else if (move.do === "define" || move.do === "fix") showTool(move.id);
  else if (move.do === "write_handler") showTool(move.id, "answer");
  else if (move.do === "set" && !move.toolChoice && move.keepForcing === undefined) showInspector("settings");
  else {
    const isTest = ["expect", "suggest_tests", "run_tests"].includes(move.do);
    const testId = move.do === "expect" ? move.id : undefined;
    setView({ pane: { name: "main" }, main: isTest ? "tests" : "transcript", testId });
  }
  if (move.do === "fix") setView({ target: move.target });
}

const untilIdle = (): Promise<void> =>
  new Promise((resolve) => {
    const leave = useRun.subscribe(({ isWorking }) => {
      if (isWorking) return;
      leave();
      resolve();
    });
  });

export async function showMe(): Promise<void> {
  const { id, board } = useOpenBoard.getState();
  const steps = stepsNow();
  const index = board.progress?.step ?? 0;
  // Moves never reach another board, another step or a model that costs money.
  const mayGoOn = (): boolean =>
    useOpenBoard.getState().id === id &&
    currentBoard().progress?.step === index &&
    suitsLessons(currentEndpoint());
  const isDone = async (step: Step): Promise<boolean> =>
    !mayGoOn() || (await unmetChecks(step, sceneNow())).length === 0;
  const stage: Stage = {
    read: currentBoard,
    update: (change) => void (mayGoOn() && updateBoard(change)),
    work(task) {
      work(task);
      return untilIdle();
    },
    misbehave: (misbehaviour) => useEndpoints.setState({ misbehaviour }),
    async fix(source, target) {
      const fixed = await withLinter((api) => api.fixTools([source], target));
      return (fixed.ok && fixed.value[0]?.source) || source;
    },
    runTests: () => startTrials(planOf(currentBoard(), PLAIN)),
    async attend(move) {
      if (mayGoOn()) bringIntoView(move);
      await sleep(MOVE_MS);
      return mayGoOn();
    },
    isDone,
  };
  if (useSteps.getState().isShowing) return;
  useSteps.setState({ isShowing: true });
  try {
    await stop();
    await showStep(steps, index, stage);
    if (steps[index] && !(await isDone(steps[index])))
      toast("The board has changed too much for this step to be shown. Undo your changes, or start over.");
    else if (mayGoOn()) offerTyped(board.draft, steps);
  } finally {
    useSteps.setState({ isShowing: false });
  }
}
