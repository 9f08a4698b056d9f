import type { Board, Call, ModelTurn, Tool } from "../board/format";
import { conversation } from "../board/turns";
import { mockFor } from "../mocks/fixtures";
import { toolLabel } from "../tools/definition";
import { readArguments } from "../wire/arguments";
import { type GuardStop, guardStop } from "./guards";

export type Stop =
  GuardStop | { stop: "empty" | "answered" | "awaiting_results" | "truncated" | "cancelled" | "failed" };

export type Step =
  | { kind: "ask" }
  | { kind: "check"; turn: ModelTurn }
  | { kind: "resolve"; turn: ModelTurn; calls: Call[] }
  | ({ kind: "wait" } & Stop);

/** The tool that answers a call. One that was disabled after the request still does. */
export function toolFor(tools: Tool[], name: string): Tool | undefined {
  const named = tools.filter((tool) => toolLabel(tool.source) === name);
  return named.find((tool) => tool.enabled) ?? named[0];
}

/** What a call is waiting for: a person's approval, a person's result, or only to be run. */
export function needOf(call: Call, tools: Tool[]): "check" | "approval" | "result" | "run" | "nothing" {
  if (call.result) return "nothing";
  if (!call.verdict) return "check";
  const tool = toolFor(tools, call.name);
  if (call.verdict.kind === "invalid") {
    // An unknown tool has no way of being answered, so it follows the board's.
    const isByHand = tool
      ? tool.answer === "hand"
      : tools.some((other) => other.enabled && other.answer === "hand");
    return isByHand ? "result" : "run";
  }
  if (tool?.sideEffects && !call.approved) return "approval";
  const args = readArguments(call.arguments);
  if (!tool || !args.ok || (call.verdict.kind === "unchecked" && !call.mocked)) return "result";
  if (tool.fault && tool.fault !== "slow") return "run";
  return (call.mocked || tool.answer !== "hand") && mockFor(tool, args.value.value) ? "run" : "result";
}

/** Reads the conversation and says what comes next. `running` holds the ids of calls that are under way. */
export function nextStep(board: Board, running: ReadonlySet<string> = new Set()): Step {
  const path = conversation(board);
  const turn = path.at(-1);
  if (!turn) return { kind: "wait", stop: "empty" };
  if (turn.kind !== "model") return { kind: "ask" };
  if (turn.failure) return { kind: "wait", stop: turn.failure.kind === "cancelled" ? "cancelled" : "failed" };
  if (turn.calls.length === 0) {
    return {
      kind: "wait",
      stop: turn.notices.some(({ code }) => code === "output_limit") ? "truncated" : "answered",
    };
  }
  if (turn.calls.some((call) => !call.verdict && !call.result)) return { kind: "check", turn };
  const calls = runnableCalls(turn.calls, board.tools, running);
  if (calls.length > 0) return { kind: "resolve", turn, calls };
  if (running.size > 0 || turn.calls.some((call) => !call.result))
    return { kind: "wait", stop: "awaiting_results" };
  const guard = guardStop(path, board.caps);
  return guard ? { kind: "wait", ...guard } : { kind: "ask" };
}

/** A call with side effects runs alone: after the ones before it, and before the ones after it. */
function runnableCalls(calls: Call[], tools: Tool[], running: ReadonlySet<string>): Call[] {
  const hasEffects = (call: Call): boolean =>
    call.verdict?.kind !== "invalid" && Boolean(toolFor(tools, call.name)?.sideEffects);
  if (calls.some((call) => running.has(call.id) && hasEffects(call))) return [];
  const ready: Call[] = [];
  let isBehindEffect = false;
  for (const call of calls.filter(({ id, result }) => !result && !running.has(id))) {
    const isWanted =
      needOf(call, tools) === "run" && (!isBehindEffect || call.mocked || call.verdict?.kind === "invalid");
    if (hasEffects(call)) {
      if (isWanted && ready.length + running.size === 0) return [call];
      isBehindEffect = true;
    } else if (isWanted) ready.push(call);
  }
  return ready;
}
