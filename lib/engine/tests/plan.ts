import type { Board, ToolChoice } from "../board/format";
import type { Endpoint } from "../endpoint/endpoint";
import { tryParseJson } from "../json/parse";
import { canonicalJson, isObject, type Json } from "../json/value";
import { MAX_TRIALS } from "../limits";
import { sendProblem } from "../loop/send-problem";
import { toolLabel } from "../tools/definition";
import { formatCount } from "../words";
import type { Test } from "./format";
import { boardWithTranscript, startingBoard, type TrialResult } from "./run-trial";

export const MAX_VARIANTS = 4;

/** How one column of a comparison differs from the board. A test's own `toolChoice` wins over it. */
export type Variant = {
  label: string;
  model?: string;
  /** Other source text, by tool id. */
  sources?: Record<string, string>;
  system?: string;
  toolChoice?: ToolChoice;
};

/** Each test, on each variant, `trials` times. Plain data: keep it with its trials to open them later. */
export type TrialPlan = { board: Board; tests: Test[]; variants: Variant[]; trials: number };

/** `test` and `variant` are places in the plan's lists, and `number` counts from 1. */
export type Trial = TrialResult & { test: number; variant: number; number: number };

export function variantBoard(board: Board, { sources = {}, system, toolChoice }: Variant): Board {
  const changed = new Map(Object.entries(sources));
  return {
    ...board,
    tools: board.tools.map((tool) => ({ ...tool, source: changed.get(tool.id) ?? tool.source })),
    system: system ?? board.system,
    toolChoice: toolChoice ?? board.toolChoice,
  };
}

/** A trial's conversation as a board to show. */
export function boardOfTrial({ board, tests, variants }: TrialPlan, trial: Trial): Board {
  const [test, variant] = [tests[trial.test], variants[trial.variant]];
  if (!test || !variant) throw new Error("This trial belongs to another plan.");
  return boardWithTranscript(variantBoard(board, variant), test, trial.transcript);
}

export const trialCount = ({ tests, variants, trials }: TrialPlan): number =>
  tests.length * variants.length * trials;

/** The requests that it takes if every message runs to the round cap, retries apart. */
export function mostRequests({ board, tests, variants, trials }: TrialPlan): number {
  const most = tests.map(({ messages, caps, script }) => {
    const rounds = messages.length * (caps?.rounds ?? board.caps.rounds);
    return rounds - script.slice(0, rounds).filter(Boolean).length;
  });
  return most.reduce((sum, count) => sum + count, 0) * variants.length * trials;
}

/** Why the plan should not start. Ask before running, as nothing has been paid for yet. */
export function planProblem(
  { board, tests, variants, trials }: TrialPlan,
  endpoint: Endpoint,
): string | undefined {
  if (tests.length === 0) return "There are no tests.";
  if (variants.length < 1 || variants.length > MAX_VARIANTS) return `Compare 1 to ${MAX_VARIANTS} variants.`;
  if (!Number.isInteger(trials) || trials < 1 || trials > MAX_TRIALS)
    return `Run 1 to ${formatCount(MAX_TRIALS)} trials.`;
  for (const variant of variants) {
    const varied = variantBoard(board, variant);
    for (const test of tests) {
      const problem =
        testProblem(varied, test) ?? sendProblem(startingBoard(varied, test), endpoint)?.message;
      if (problem)
        return `"${test.name}" cannot run${variants.length > 1 ? ` on ${variant.label}` : ""}. ${problem}`;
    }
  }
}

/** A slip that would otherwise go unseen, or be blamed on the model. */
export function testProblem(board: Board, test: Test): string | undefined {
  if (test.messages.length === 0 || test.messages.some((message) => !message.trim()))
    return "It needs a message, and none may be empty.";
  const matchers = [
    ...[...test.fixtures, ...test.approvals].map(({ when }) => when),
    ...test.expectations.map((item) => (item.kind === "called" && item.arguments) || ""),
  ];
  const broken = matchers.find((text) => text.trim() && !isObject(tryParseJson(text)));
  if (broken) return `Write the arguments to match as a JSON object, not ${broken}`;
  const known = new Set(board.tools.map((tool) => toolLabel(tool.source)));
  const named = [
    ...test.faults,
    ...test.expectations.filter((item) => item.kind === "called" || item.kind === "not_called"),
  ];
  const unknown = named.find(({ tool }) => tool && !known.has(tool));
  return unknown && `It names ${unknown.tool}, which is not a tool on this board.`;
}

/** Whether the board or its tests have changed since, in what a trial depends on. */
export function isOutdated(plan: TrialPlan, board: Board): boolean {
  const { tools, system, settings, toolChoice, keepForcing, caps, state, tests } = plan.board;
  return Object.entries({ tools, system, settings, toolChoice, keepForcing, caps, state, tests }).some(
    ([field, then]) => {
      const now = board[field as keyof Board];
      return now !== then && canonicalJson(asJson(now)) !== canonicalJson(asJson(then));
    },
  );
}

/** Drops what is undefined, which a stored copy may lack. */
const asJson = (value: unknown): Json => JSON.parse(JSON.stringify(value));
