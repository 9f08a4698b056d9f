// What `callboard run` says, to a program and to a person.
import type { Board, Call, Failure, ModelTurn } from "../engine/board/format";
import { needOf, type Stop, toolFor } from "../engine/loop/next-step";
import { formatUsage } from "../engine/tokens/cost";
import { FAILURE_ADVICE } from "../engine/wire/advice";
import { readArguments } from "../engine/wire/arguments";
import { hasBegun } from "../engine/wire/exchange";
import { clip } from "../engine/words";

export function runJson(stop: Stop, turns: ModelTurn[]): object {
  const failure = stop.stop === "failed" ? turns.at(-1)?.failure : undefined;
  return {
    stop: stop.stop,
    reason: "reason" in stop ? stop.reason : undefined,
    turns: turns
      .filter((turn) => !turn.failure || hasBegun(turn))
      .map((turn) => ({
        content: turn.text || null,
        reasoning: turn.reasoning || undefined,
        calls: turn.calls.map(callJson),
        finishReason: turn.finishReason,
        usage: turn.usage,
        timing: turn.timing,
        notices: turn.notices,
      })),
    error: failure,
  };
}

function callJson({ serverId, name, arguments: text, verdict, result }: Call): object {
  const args = verdict?.kind === "valid" ? readArguments(text) : undefined;
  return {
    id: serverId,
    name,
    valid: verdict?.kind === "valid",
    arguments: args?.ok ? args.value.value : undefined,
    argumentText: text,
    unchecked: verdict?.kind === "unchecked" ? verdict.reason : undefined,
    result: result?.text ?? null,
    console: result?.console,
  };
}

const oneLine = (text: string): string => clip(text, 200).replace(/\s+/g, " ");

/** A round as progress. The text of a turn without calls is the run's output, so it is left out. */
export function describeRound({ text, calls, usage, notices }: ModelTurn, round: number): string {
  return [
    `Round ${round}${usage ? `  ${formatUsage(usage)}` : ""}`,
    ...(calls.length > 0 && text.trim() ? [oneLine(text)] : []),
    ...calls.flatMap(({ name, arguments: args, result }) => [
      `${name} ${oneLine(args)}`,
      ...(result?.console ?? []).map((line) => `  console: ${oneLine(line)}`),
      ...(result ? [`  ${result.source}: ${oneLine(result.text)}`] : []),
    ]),
    ...notices.map(({ message }) => `Notice: ${message}`),
  ].join("\n  ");
}

export const describeFailure = ({ kind, status, message }: Failure): string =>
  `${FAILURE_ADVICE[kind].title}${status ? ` (${status})` : ""}: ${message}`;

/** Why a run did not end in an answer, and what would take it further. */
export function describeStop(stop: Stop, last: ModelTurn | undefined, board: Board): string {
  if ("reason" in stop) return stop.reason;
  if (stop.stop === "cancelled") return "Stopped.";
  if (stop.stop === "truncated") return "The output limit cut the answer short.";
  if (last?.failure) return `${describeFailure(last.failure)}\n${FAILURE_ADVICE[last.failure.kind].next}`;
  const waits = (last?.calls ?? []).flatMap((call) => {
    const need = needOf(call, board.tools);
    if (need === "approval") return [`${call.name} has side effects. --approve lets it run.`];
    if (need !== "result") return [];
    if (call.verdict?.kind === "unchecked")
      return [`The call to ${call.name} could not be checked. ${call.verdict.reason}`];
    const otherwise =
      toolFor(board.tools, call.name)?.answer === "hand"
        ? 'set the tool\'s "answer" to "fixtures" or "handler": it is answered by hand'
        : "give the tool a fixture that fits or a handler";
    return [`${call.name} waits for a result. Give one with --answer, or ${otherwise}.`];
  });
  return [...new Set(waits)].join("\n");
}
