// What `callboard test` says, to a program and to a person.
import type { Turn } from "../engine/board/format";
import type { Trial, TrialPlan } from "../engine/tests/plan";
import { formatPassRate, formatShare, type Summary, summarise } from "../engine/tests/summarise";
import { clip, formatCount, plural } from "../engine/words";

/** "inconclusive": the test missed the bar only because some trials could not judge the model. */
export type TestResult = {
  id: string;
  name: string;
  status: "passed" | "failed" | "inconclusive";
  summary: Summary;
  trials: Trial[];
};

/** Only passed trials count towards the bar, so a server that is down cannot turn CI green. */
export function testResults(plan: TrialPlan, all: Trial[], minPassRate: number): TestResult[] {
  return plan.tests.map(({ id, name }, index) => {
    const trials = all.filter((trial) => trial.test === index).sort((a, b) => a.number - b.number);
    const summary = summarise(trials);
    const { passRate, passed } = summary;
    const short = passRate && passRate.rate < minPassRate ? "failed" : "inconclusive";
    const status = passRate && passed / plan.trials >= minPassRate ? "passed" : short;
    return { id, name, status, summary, trials };
  });
}

export function resultsJson(results: TestResult[]): object {
  return {
    passed: results.every(({ status }) => status === "passed"),
    summary: summarise(results.flatMap(({ trials }) => trials)),
    tests: results.map(({ trials, ...result }) => ({
      ...result,
      trials: trials.map(({ test: _test, variant: _variant, transcript, ...trial }) => ({
        ...trial,
        transcript: trial.outcome === "passed" ? undefined : transcript.turns.flatMap(transcriptLines),
      })),
    })),
  };
}

export function describeResults(results: TestResult[]): string {
  const blocks = results.map((result) => {
    const why = result.status === "passed" ? [] : explain(result);
    return [
      `${result.status.toUpperCase()}  ${oneLine(result.name)}`,
      describeSummary(result.summary),
      ...why,
    ].join("\n  ");
  });
  const passed = results.filter(({ status }) => status === "passed").length;
  return `${blocks.join("\n")}\n\n${formatCount(passed)} of ${plural(results.length, "test")} passed.`;
}

export function describeSummary(summary: Summary): string {
  const {
    passed,
    failed,
    passRate,
    invalidShare,
    meanRounds = 0,
    meanTokens = 0,
    medianLatencyMs = 0,
  } = summary;
  const judged = passRate && [
    `${formatCount(passed)} of ${formatCount(passed + failed)} passed, ${formatPassRate(passRate)}`,
    invalidShare === undefined ? "no calls" : `${formatShare(invalidShare)} invalid calls`,
    plural(Number(meanRounds.toFixed(1)), "round"),
    `${summary.tokensEstimated ? "~" : ""}${plural(Math.round(meanTokens), "token")}`,
    `${formatCount(Math.round(medianLatencyMs))} ms`,
  ];
  return [
    ...(judged ?? ["no trial judged"]),
    ...(summary.requestFailed > 0 ? [plural(summary.requestFailed, "failed request")] : []),
    ...(summary.unanswered > 0 ? [plural(summary.unanswered, "unanswered call")] : []),
  ].join(" · ");
}

/** The first trial of each kind that did not pass, with its transcript. */
export function explain({ trials }: TestResult): string[] {
  return ["failed", "unanswered", "request_failed"].flatMap((outcome) => {
    const trial = trials.find((candidate) => candidate.outcome === outcome);
    if (!trial) return [];
    const missed = trial.checks
      .filter(({ passed }) => !passed)
      .flatMap(({ expected, actual }) => [`Expected: ${expected}`, `Actual:   ${actual}`]);
    const transcript = trial.transcript.turns.flatMap(transcriptLines).map((line) => `| ${line}`);
    const lines = [...(trial.problem ? [trial.problem] : missed), ...transcript];
    return [`Trial ${trial.number}:`, ...lines.map((line) => `  ${oneLine(line)}`)];
  });
}

const oneLine = (text: string): string => clip(text, 400).replace(/[\r\n]+/g, " ");

function transcriptLines(turn: Turn): string[] {
  if (turn.kind !== "model") return turn.kind === "user" ? [`You: ${turn.text}`] : [];
  return [
    ...(turn.text ? [`Model: ${turn.text}`] : []),
    ...turn.calls.flatMap(({ name, arguments: text, result }) => [
      `Call: ${name} ${text}`,
      ...(result ? [`Result (${result.source}): ${result.text}`] : []),
    ]),
    ...turn.notices.map(({ message }) => `Notice: ${message}`),
  ];
}
