import type { Call, Caps, ModelTurn, ToolChoice, Turn } from "../board/format";
import { callsOf } from "../board/turns";
import { canonicalJson } from "../json/value";
import { tokensUsed } from "../tokens/cost";
import { readArguments } from "../wire/arguments";
import { formatCount, plural } from "../words";

export type GuardStop = { stop: "round_cap" | "token_cap" | "repeated_call"; reason: string };

/** The requests made since the last user message. */
function roundsOf(path: Turn[]): ModelTurn[] {
  const start = path.findLastIndex((turn) => turn.kind !== "model");
  return path
    .slice(start + 1)
    .filter((turn): turn is ModelTurn => turn.kind === "model" && turn.sent !== undefined);
}

function sameCallKey(call: Call): string {
  const args = readArguments(call.arguments);
  return `${call.name} ${args.ok ? canonicalJson(args.value.value) : call.arguments}`;
}

/** Why no further request may be sent, if a cap has been reached since the run began or was continued. */
export function guardStop(path: Turn[], caps: Caps): GuardStop | undefined {
  const all = roundsOf(path);
  const rounds = all.slice(all.findLastIndex((turn) => turn.renewed) + 1);
  const held = rounds.map((turn) => new Set(callsOf(turn).map(sameCallKey)));
  const repeated = callsOf(rounds.at(-1)).find((call) => {
    const key = sameCallKey(call);
    return held.filter((keys) => keys.has(key)).length >= caps.repeats;
  });
  if (repeated) {
    return {
      stop: "repeated_call",
      reason: `The model called ${repeated.name} with the same arguments in ${caps.repeats} rounds.`,
    };
  }
  if (rounds.length >= caps.rounds)
    return { stop: "round_cap", reason: `This run reached its cap of ${plural(caps.rounds, "round")}.` };
  const tokens = tokensUsed(rounds);
  if (tokens < caps.tokens) return undefined;
  return {
    stop: "token_cap",
    reason: `This run used ${plural(tokens, "token")}, and its cap is ${formatCount(caps.tokens)}.`,
  };
}

export const isForcing = (choice: ToolChoice): boolean =>
  choice.mode === "required" || choice.mode === "named" || (choice.mode === "subset" && choice.required);

/** A forcing choice holds for a run's first round only, since a model that must call can never answer. */
export function choiceForRound(path: Turn[], choice: ToolChoice, keepForcing: boolean): ToolChoice {
  return keepForcing || !isForcing(choice) || roundsOf(path).length === 0 ? choice : unforced(choice);
}

export const unforced = (choice: ToolChoice): ToolChoice =>
  choice.mode === "subset" ? { ...choice, required: false } : { mode: "auto" };
