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
import { connectionTo, currentEndpoint, type SavedEndpoint, useEndpoints } from "./endpoints";
import { toast } from "./view";

export type { TrialRun };

/** A variant may use another saved endpoint. That belongs to this browser, so comparisons stay out of the board. */
export type Column = Variant & { endpointId?: string };
export type Comparison = { trials: number; columns: Column[] };

const CONCURRENCY = 4;
const PROGRESS_MS = 100;
export const PLAIN: Comparison = { trials: 1, columns: [{ label: "The board" }] };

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

const endpointOf = ({ endpointId }: Column): SavedEndpoint =>
  useEndpoints.getState().all.find(({ id }) => id === endpointId) ?? currentEndpoint();

const newRun = (plan: TrialPlan): TrialRun => ({
  plan,
  models: plan.variants.map((column) => column.model || endpointOf(column).model),
  trials: [],
});

async function execute(
  plan: TrialPlan,
  signal: AbortSignal,
  onTrial: (trial: Trial) => unknown,
): Promise<void> {
  // A run stays on the endpoints that it began with.
  const endpoints = new Map(plan.variants.map((column) => [column, endpointOf(column)]));
  await runTrials({
    ...plan,
    concurrency: CONCURRENCY,
    signal,
    effectsFor: (column) => ({
      connection: () => connectionTo(endpoints.get(column) as SavedEndpoint),
      sandbox,
      countTokens,
      retries: MAX_RETRIES,
    }),
    onTrial,
  }).catch((error) => toast(`The trials stopped on a fault in Callboard: ${messageOf(error)}`));
}

/** One trial of one test, on the board as it is. It is not stored, so it replaces no results that were paid for. */
export async function runAlone(test: Test, signal: AbortSignal): Promise<TrialRun | undefined> {
  const run = newRun({ ...planOf(currentBoard(), PLAIN), tests: [test] });
  const problem = planProblem(run.plan, currentEndpoint());
  if (problem) toast(problem);
  else await execute(run.plan, signal, (trial) => run.trials.push(trial));
  return run.trials.length > 0 ? run : undefined;
}

export async function startTrials(plan: TrialPlan): Promise<void> {
  const { boardId } = useTrials.getState();
  stopTrials();
  const controller = new AbortController();
  const run = newRun(plan);
  const finished: Trial[] = [];
  const show = (fields: Partial<Trials> = {}): void =>
    useTrials.setState((state) =>
      state.controller === controller ? { run: { ...run, trials: [...finished] }, ...fields } : {},
    );
  const unsaved = (): void => toast("These results could not be saved, and will not survive a reload.");
  useTrials.setState({ run, controller });
  startRecord(boardId, run).catch(unsaved);
  const progress = setInterval(show, PROGRESS_MS);
  await execute(plan, controller.signal, (trial) =>
    addToRecord(boardId, finished.push(trial), trial).catch(unsaved),
  );
  clearInterval(progress);
  show({ controller: undefined });
}
