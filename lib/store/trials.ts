import { create } from "zustand";
import { countTokens } from "../browser/counter";
import { sandbox } from "../browser/sandbox";
import { addToRecord, readTrialRun, startRecord, type TrialRun } from "../browser/trial-records";
import { keep, recall } from "../browser/web-storage";
import type { Board } from "../engine/board/format";
import { MAX_RETRIES } from "../engine/limits";
import { messageOf } from "../engine/outcome";
import type { Test } from "../engine/tests/format";
import { planProblem, type Trial, type TrialPlan, type Variant } from "../engine/tests/plan";
import { runTrials } from "../engine/tests/run-trials";
import { currentBoard, useOpenBoard } from "./board";
import { connectionTo, currentEndpoint, useEndpoints } from "./endpoints";
import { setView, toast } from "./view";

export type { TrialRun };

/** A variant may use another saved endpoint. That belongs to this browser, so comparisons stay out of the board. */
export type Column = Variant & { endpointId?: string };
export type Comparison = { trials: number; columns: Column[] };

const CONCURRENCY = 4;
const PROGRESS_MS = 100;
const PLAIN: Comparison = { trials: 1, columns: [{ label: "The board" }] };

type Trials = { boardId: string; comparison: Comparison; run?: TrialRun; controller?: AbortController };

export const useTrials = create<Trials>(() => ({ boardId: "", comparison: PLAIN }));

export const stopTrials = (): void => useTrials.getState().controller?.abort();

async function followBoard(): Promise<void> {
  const boardId = useOpenBoard.getState().id;
  const before = useTrials.getState().boardId;
  if (boardId === before) return;
  if (before && boardId.startsWith(`${before}+`)) {
    useTrials.setState({ boardId });
    return changeComparison({});
  }
  stopTrials();
  useTrials.setState({ boardId, comparison: recall("browser", `comparison.${boardId}`) ?? PLAIN }, true);
  const run = await readTrialRun(boardId).catch(() => undefined);
  useTrials.setState((state) => (state.boardId === boardId && !state.run ? { run } : {}));
}
useOpenBoard.subscribe(followBoard);
followBoard();

export function changeComparison(fields: Partial<Comparison>): void {
  const { boardId, comparison } = useTrials.getState();
  keep("browser", `comparison.${boardId}`, { ...comparison, ...fields });
  useTrials.setState({ comparison: { ...comparison, ...fields } });
}

export const planOf = (board: Board, { trials, columns }: Comparison): TrialPlan => ({
  board: { ...board, turns: [], head: null, snapshots: [] },
  tests: board.tests,
  variants: columns,
  trials,
});

const warnUnsaved = (): void => toast("These results could not be saved, and will not survive a reload.");

/** One trial of one test, on the board as it is, so that trying a test out costs little. */
export function runAlone(test: Test): void {
  const plan = { ...planOf(currentBoard(), PLAIN), tests: [test] };
  const problem = planProblem(plan, currentEndpoint());
  if (problem) return void toast(problem);
  const { boardId, run } = useTrials.getState();
  setView({ testId: undefined });
  const done = startTrials(plan);
  if (!run) return;
  toast("This replaces the last run's results.", async () => {
    stopTrials();
    await done;
    useTrials.setState({ run });
    await startRecord(boardId, run).catch(warnUnsaved);
  });
}

export async function startTrials(plan: TrialPlan): Promise<void> {
  const { boardId } = useTrials.getState();
  stopTrials();
  const controller = new AbortController();
  const [selected, { all }] = [currentEndpoint(), useEndpoints.getState()];
  const endpointOf = ({ endpointId }: Column) => all.find(({ id }) => id === endpointId) ?? selected;
  const run: TrialRun = {
    plan,
    models: plan.variants.map((column) => column.model || endpointOf(column).model),
    trials: [],
  };
  const finished: Trial[] = [];
  const show = (fields: Partial<Trials> = {}): void =>
    useTrials.setState((state) =>
      state.controller === controller ? { run: { ...run, trials: [...finished] }, ...fields } : {},
    );
  useTrials.setState({ run, controller });
  startRecord(boardId, run).catch(warnUnsaved);
  const progress = setInterval(show, PROGRESS_MS);
  try {
    await runTrials({
      ...plan,
      concurrency: CONCURRENCY,
      signal: controller.signal,
      effectsFor: (column) => ({
        connection: () => connectionTo(endpointOf(column)),
        sandbox,
        countTokens,
        retries: MAX_RETRIES,
      }),
      onTrial: (trial) => addToRecord(boardId, finished.push(trial), trial).catch(warnUnsaved),
    });
  } catch (error) {
    toast(`The trials stopped on a fault in Callboard: ${messageOf(error)}`);
  }
  clearInterval(progress);
  show({ controller: undefined });
}
