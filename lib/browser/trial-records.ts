import type { Trial, TrialPlan } from "../engine/tests/plan";
import { database, recordsOf } from "./database";

/** The latest run of a board's tests. Each trial is added as it ends, so a reload keeps what was paid for. */
export type TrialRun = { plan: TrialPlan; models: string[]; trials: Trial[] };

export async function startRecord(boardId: string, run: TrialRun): Promise<void> {
  const { store, done } = (await database()).transaction("trials", "readwrite");
  await Promise.all([store.delete(recordsOf(boardId)), store.put(run, [boardId, 0]), done]);
}

export async function addToRecord(boardId: string, position: number, trial: Trial): Promise<void> {
  await (await database()).put("trials", trial, [boardId, position]);
}

export async function readTrialRun(boardId: string): Promise<TrialRun | undefined> {
  const [run, ...trials] = await (await database()).getAll("trials", recordsOf(boardId));
  return run
    ? { ...(run as TrialRun), trials: [...(run as TrialRun).trials, ...(trials as Trial[])] }
    : undefined;
}
