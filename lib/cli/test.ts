import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { EndpointOptions } from "../engine/endpoint/configured";
import { stringifyJson } from "../engine/json/value";
import { messageOf } from "../engine/outcome";
import { mostRequests, planProblem, type TrialPlan, trialCount } from "../engine/tests/plan";
import { runTrials } from "../engine/tests/run-trials";
import { formatCount, plural } from "../engine/words";
import { importFile } from "./import-file";
import { nodeEffects } from "./node-effects";
import { targetEndpoint } from "./target-endpoint";
import { print, report, UsageError } from "./terminal";
import { junitReport } from "./test-junit";
import { describeResults, resultsJson, testResults } from "./test-report";

type Flags = EndpointOptions & {
  trials: number;
  minPassRate: number;
  concurrency: number;
  retries: number;
  junit?: string;
  json?: boolean;
};

const PROGRESS_EVERY_MS = 2000;

export async function test(file: string, flags: Flags): Promise<void> {
  const { imported } = await importFile(file);
  const { board } = imported;
  const endpoint = targetEndpoint(flags, imported);
  if (board.tests.length === 0)
    throw new UsageError(
      `${file} has no tests. Add some in the app, or write them under "tests" in a board.`,
    );
  const label = endpoint.model || endpoint.baseUrl;
  const plan: TrialPlan = { board, tests: board.tests, variants: [{ label }], trials: flags.trials };
  const problem = planProblem(plan, endpoint);
  if (problem) throw new UsageError(`${file}: ${problem}`);
  // A path that cannot be written is found before anything is paid for, and no stale report outlives a crash.
  if (flags.junit) save(flags.junit, "");
  for (const note of imported.notes) report(note);
  const total = trialCount(plan);
  report(`Running ${plural(total, "trial")} on ${label}: at most ${plural(mostRequests(plan), "request")}.`);

  const interrupt = new AbortController();
  const { signal } = interrupt;
  process.once("SIGINT", () => interrupt.abort());
  let [done, passed, reportedAt] = [0, 0, Date.now()];
  const trials = await runTrials({
    ...plan,
    concurrency: flags.concurrency,
    signal,
    effectsFor: () => nodeEffects(board, endpoint, { retries: flags.retries, signal }),
    onTrial({ outcome }) {
      done++;
      if (outcome === "passed") passed++;
      if (done < total && Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = Date.now();
      report(`${formatCount(done)} of ${formatCount(total)} done, ${formatCount(passed)} passed.`);
    },
  });
  if (signal.aborted) report(`Stopped after ${formatCount(done)} of ${plural(total, "trial")}.`);

  const results = testResults(plan, trials, flags.minPassRate);
  print(flags.json ? stringifyJson(resultsJson(results), 2) : describeResults(results));
  if (flags.junit) save(flags.junit, junitReport(board.name, results));
  if (signal.aborted || results.some(({ status }) => status !== "passed")) process.exitCode = 1;
}

function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}
