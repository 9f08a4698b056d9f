import type { Board, Call } from "../board/format";
import { callsOf, conversation, repliesIn } from "../board/turns";
import { compactJson, tryParseJson } from "../json/parse";
import { canonicalJson } from "../json/value";
import { nextStep, type Stop } from "../loop/next-step";
import { matches } from "../mocks/fixtures";
import { fieldName } from "../schema/field-name";
import { conversationUsage, tokensUsed } from "../tokens/cost";
import { readArguments } from "../wire/arguments";
import { clip, contains, plural } from "../words";
import type { Expectation, Test } from "./format";

/** `expected` and `actual` are short texts to show side by side. */
export type Check = { passed: boolean; expected: string; actual: string };

export const STOP_LABELS: Record<Stop["stop"], string> = {
  answered: "with an answer",
  awaiting_results: "with a call that waits",
  round_cap: "at the round cap",
  token_cap: "at the token cap",
  repeated_call: "at a repeated call",
  truncated: "at the output limit",
  cancelled: "when it was stopped",
  failed: "with a failed request",
  empty: "before it began",
};

const MAX_ACTUAL = 600;

/** A test that does not say how its run stops expects an answer, so that no endless loop passes. */
export const expectationsOf = ({ expectations }: Test): Expectation[] =>
  expectations.some(({ kind }) => kind === "stopped")
    ? expectations
    : [...expectations, { kind: "stopped", stop: "answered" }];

export function describeExpectation(expectation: Expectation): string {
  switch (expectation.kind) {
    case "called": {
      const { tool, arguments: text = "", exact } = expectation;
      return `Calls ${tool}${text.trim() ? ` with ${exact ? "exactly " : ""}${compactJson(text)}` : ""}`;
    }
    case "calls": {
      const { tools, anyOrder } = expectation;
      if (tools.length === 0) return "Calls no tool";
      return `Calls only ${anyOrder ? `${tools.join(", ")}, in any order` : tools.join(", then ")}`;
    }
    case "not_called":
      return expectation.tool ? `Does not call ${expectation.tool}` : "Calls no tool";
    case "valid":
      return "Every call is valid";
    case "result":
      return `A result${expectation.tool ? ` of ${expectation.tool}` : ""} contains "${expectation.contains}"`;
    case "max_rounds":
      return `Takes at most ${plural(expectation.rounds, "round")}`;
    case "max_tokens":
      return `Uses at most ${plural(expectation.tokens, "token")}`;
    case "stopped":
      return `Ends ${STOP_LABELS[expectation.stop]}`;
    case "answer":
      return `The answer ${expectation.not ? "does not contain" : "contains"} "${expectation.contains}"`;
  }
}

/** Judges the board's current conversation, whole, whether it is a trial's or a live one. */
export function checkExpectation(expectation: Expectation, board: Board): Check {
  const [passed, actual] = judge(expectation, board);
  return { passed, expected: describeExpectation(expectation), actual: clip(actual, MAX_ACTUAL) };
}

export const isInvalid = (call: Call): boolean => call.verdict?.kind === "invalid";

function judge(expectation: Expectation, board: Board): [passed: boolean, actual: string] {
  const replies = repliesIn(board);
  const calls = replies.flatMap(callsOf);
  const to = (tool?: string): Call[] => calls.filter(({ name }) => !tool || name === tool);
  switch (expectation.kind) {
    case "called": {
      const own = calls.filter(({ name }) => name === expectation.tool);
      const passed = own.some((call) => call.verdict && !isInvalid(call) && hasArguments(call, expectation));
      return [passed, listCalls(own.length > 0 ? own : calls)];
    }
    case "calls": {
      const key = (names: string[]): string =>
        JSON.stringify(expectation.anyOrder ? names.toSorted() : names);
      const names = calls.map(({ name }) => name);
      return [key(names) === key(expectation.tools), names.join(", then ") || listCalls([])];
    }
    case "not_called": {
      const own = to(expectation.tool);
      return [own.length === 0, listCalls(own.length > 0 ? own : calls)];
    }
    case "valid": {
      const others = calls.filter(({ verdict }) => verdict?.kind !== "valid");
      return [others.length === 0, others.map(whyNotValid).join("\n") || plural(calls.length, "valid call")];
    }
    case "result": {
      const texts = to(expectation.tool).flatMap(({ result }) => (result ? [result.text] : []));
      const found = texts.find((text) => contains(text, expectation.contains));
      return [
        found !== undefined,
        found ?? (texts.map((text) => text || "(empty)").join("\n") || "No result"),
      ];
    }
    case "max_rounds":
      return [replies.length <= expectation.rounds, plural(replies.length, "round")];
    case "max_tokens": {
      const tokens = tokensUsed(replies);
      const mark = conversationUsage(replies).estimated ? "~" : "";
      return [tokens <= expectation.tokens, mark + plural(tokens, "token")];
    }
    case "stopped": {
      const step = nextStep(board);
      if (step.kind !== "wait") return [false, "Has not ended"];
      return [step.stop === expectation.stop, `Ended ${STOP_LABELS[step.stop]}`];
    }
    case "answer": {
      const last = conversation(board).at(-1);
      if (last?.kind !== "model" || last.failure || last.calls.length > 0) return [false, "No answer"];
      return [contains(last.text, expectation.contains) !== Boolean(expectation.not), last.text || "(empty)"];
    }
  }
}

function hasArguments(
  call: Call,
  { arguments: text = "", exact }: Extract<Expectation, { kind: "called" }>,
): boolean {
  if (!text.trim()) return true;
  const [wanted, args] = [tryParseJson(text), readArguments(call.arguments)];
  if (wanted === undefined || !args.ok) return false;
  return exact
    ? canonicalJson(wanted) === canonicalJson(args.value.value)
    : matches(wanted, args.value.value);
}

const listCalls = (calls: Call[]): string =>
  calls
    .map((call) => `${call.name} ${compactJson(call.arguments)}${isInvalid(call) ? " (invalid)" : ""}`)
    .join("\n") || "No call";

function whyNotValid({ name, verdict }: Call): string {
  if (verdict?.kind !== "invalid") return `${name} has not been checked.`;
  const faults = verdict.faults.map(({ pointer, message }) => `${fieldName(pointer)} ${message}`);
  return `${name}: ${faults.join("; ") || verdict.message}`;
}
