import type { Board, ModelTurn, Turn } from "../board/format";
import { callsOf, changeCall, repliesIn } from "../board/turns";
import type { Effects } from "../loop/effects";
import { Loop } from "../loop/loop";
import { sendMessage } from "../loop/moves";
import { needOf, nextStep, toolFor } from "../loop/next-step";
import { conversationUsage, tokensUsed } from "../tokens/cost";
import { toolLabel } from "../tools/definition";
import { FAILURE_ADVICE } from "../wire/advice";
import { clip } from "../words";
import { type Check, checkExpectation, expectationsOf, isInvalid } from "./expectations";
import type { Test } from "./format";
import { addScriptedTurn, isScripted, StandIn } from "./stand-in";

export type TrialEffects = Pick<Effects, "connection" | "sandbox" | "countTokens" | "retries" | "signal">;

/** One conversation. `snapshots` leaves out the tools and the prompt, which its board has. */
export type Transcript = { turns: Turn[]; snapshots: string[] };

/** The figures are the model's own: scripted turns add nothing to them. */
export type TrialResult = {
  /** Only the first two judge the model. */
  outcome: "passed" | "failed" | "request_failed" | "unanswered";
  /** Why the model was not judged. */
  problem?: string;
  checks: Check[];
  rounds: number;
  calls: number;
  invalidCalls: number;
  tokens: number;
  tokensEstimated: boolean;
  /** The time spent waiting for replies. */
  latencyMs: number;
  transcript: Transcript;
};

/** The board as a test starts on it: an empty conversation, with the test's faults and settings. */
export function startingBoard(board: Board, test: Test): Board {
  const {
    rounds = board.caps.rounds,
    tokens = board.caps.tokens,
    repeats = board.caps.repeats,
  } = test.caps ?? {};
  return {
    ...board,
    tools: board.tools.map((tool) => ({
      ...tool,
      fault: test.faults.find((entry) => entry.tool === toolLabel(tool.source))?.fault,
    })),
    toolChoice: test.toolChoice ?? board.toolChoice,
    keepForcing: test.keepForcing ?? board.keepForcing,
    caps: { rounds, tokens, repeats },
    turns: [],
    head: null,
    snapshots: [board.system, ...board.tools.map((tool) => tool.source)],
    draft: "",
    drafts: {},
  };
}

/** A trial's conversation as a board to show. `board` and `test` must be the ones that it ran on. */
export function boardWithTranscript(board: Board, test: Test, { turns, snapshots }: Transcript): Board {
  const start = startingBoard(board, test);
  return { ...start, turns, head: turns.at(-1)?.id ?? null, snapshots: [...start.snapshots, ...snapshots] };
}

export async function runTrial(board: Board, test: Test, outside: TrialEffects): Promise<TrialResult> {
  const start = startingBoard(board, test);
  // The loop then waits before each request and each result, which is where the test steps in.
  let current: Board = {
    ...start,
    stepMode: true,
    tools: start.tools.map((tool) => ({ ...tool, answer: "hand" })),
  };
  const update: Effects["update"] = (change) => {
    current = change(current);
  };
  const loop = new Loop({ ...outside, read: () => current, update });
  const standIn = new StandIn(test, outside.sandbox);
  const messages = [...test.messages];

  /** Gives the first waiting call what it needs, if the test has that. */
  async function resolveCall(turn: ModelTurn | undefined): Promise<boolean> {
    const call = callsOf(turn).find(({ result }) => !result);
    if (!turn || !call) return false;
    const decision =
      needOf(call, current.tools) === "approval"
        ? standIn.approval(call)
        : await standIn.result(current, call, toolFor(start.tools, call.name));
    if (decision === "approve") current = changeCall(current, turn.id, call.id, { approved: true });
    else if (decision) await loop.answer(turn, call, decision);
    return decision !== undefined;
  }

  /** Makes the test's next move, if it has one. */
  async function move(): Promise<boolean> {
    const step = nextStep(current);
    const replies = repliesIn(current);
    if (step.kind !== "wait") {
      const scripted = test.script[replies.length];
      if (scripted) current = addScriptedTurn(current, scripted);
      else await loop.step();
      return true;
    }
    if (step.stop === "awaiting_results") return resolveCall(replies.at(-1));
    const message = step.stop === "empty" || step.stop === "answered" ? messages.shift() : undefined;
    if (message !== undefined) current = sendMessage(current, message);
    return message !== undefined;
  }

  while (!outside.signal.aborted && !loop.problem && (await move())) await loop.advance();

  const transcript = { turns: current.turns, snapshots: current.snapshots.slice(start.snapshots.length) };
  const failure = outside.signal.aborted
    ? "The run was stopped."
    : (loop.problem?.message ?? failureOf(current));
  const unanswered = standIn.leavesWaiting ? undefined : unansweredCall(current);
  const problem = failure ?? unanswered;
  const checks = problem ? [] : expectationsOf(test).map((item) => checkExpectation(item, current));
  if (!problem && messages.length > 0)
    checks.push({
      passed: false,
      expected: "Answers each message",
      actual: `Never reached: ${clip(messages[0] ?? "", 200)}`,
    });
  const judged = checks.every(({ passed }) => passed) ? "passed" : "failed";
  const outcome = failure ? "request_failed" : unanswered ? "unanswered" : judged;
  return { outcome, problem, checks, ...figuresOf(current), transcript };
}

function failureOf(board: Board): string | undefined {
  const failure = repliesIn(board).at(-1)?.failure;
  return failure && `${FAILURE_ADVICE[failure.kind].title}: ${failure.message}`;
}

function unansweredCall(board: Board): string | undefined {
  const call = callsOf(repliesIn(board).at(-1)).find(({ result }) => !result);
  if (call?.verdict?.kind === "unchecked")
    return `The call to ${call.name} could not be checked. ${call.verdict.reason}`;
  return call && `No fixture or handler answers ${call.name} ${clip(call.arguments, 200)}`;
}

function figuresOf(board: Board): Omit<TrialResult, "outcome" | "checks" | "transcript"> {
  const replies = repliesIn(board).filter((turn) => !isScripted(turn));
  const calls = replies.flatMap(callsOf);
  return {
    rounds: replies.length,
    calls: calls.length,
    invalidCalls: calls.filter(isInvalid).length,
    tokens: tokensUsed(replies),
    tokensEstimated: conversationUsage(replies).estimated,
    latencyMs: replies.reduce((sum, { timing }) => sum + (timing?.totalMs ?? 0), 0),
  };
}
