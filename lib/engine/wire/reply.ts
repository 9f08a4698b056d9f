import type { Notice, Usage } from "../board/format";
import { asNumber, asObject, type Json, type JsonObject } from "../json/value";

/** A reply as far as it has arrived. */
export type Draft = { text: string; reasoning: string; calls: { name: string; arguments: string }[] };

export type ReplyCall = { serverId: string; name: string; arguments: string; echo?: string };

export type Reply = Omit<Draft, "calls"> & {
  calls: ReplyCall[];
  echo?: string;
  finishReason?: string;
  servedBy?: string;
  usage?: Usage;
  notices: Notice[];
  /** `foreign`: nothing in the body looked like this API. */
  ending: "complete" | "output_limit" | "unfinished" | "foreign";
  /** What the server said, where it failed under HTTP 200. */
  error?: Json;
};

/** Folds one reply's events, or its one JSON body, into a turn. */
export type Fold = {
  push(event: JsonObject): void;
  draft(): Draft;
  finish(sawDone: boolean): Reply;
};

/** Notices by code, each given once. */
export class Notices {
  private readonly byCode = new Map<string, Notice>();
  add(code: string, message: string): void {
    this.byCode.set(code, { code, message });
  }
  list(): Notice[] {
    return [...this.byCode.values()];
  }
}

/** A count, a price or a wait from a server. One that a board could not store is none. */
export function amount(value: unknown): number | undefined {
  const number = asNumber(value) ?? -1;
  return number >= 0 && number <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

/** Reads either API's usage. A report without counts is no report. */
export function readUsage(value: Json | undefined): Usage | undefined {
  const usage = asObject(value);
  const input = amount(usage.prompt_tokens ?? usage.input_tokens);
  const output = amount(usage.completion_tokens ?? usage.output_tokens) ?? 0;
  if (input === undefined || input + output === 0) return undefined;
  const inputDetails = asObject(usage.prompt_tokens_details ?? usage.input_tokens_details);
  const outputDetails = asObject(usage.completion_tokens_details ?? usage.output_tokens_details);
  return {
    input,
    // xAI and Gemini leave reasoning out of the output, but not out of the total.
    output: Math.max(output, (amount(usage.total_tokens) ?? 0) - input),
    cached: amount(inputDetails.cached_tokens ?? usage.prompt_cache_hit_tokens),
    reasoning: amount(outputDetails.reasoning_tokens),
    cost: amount(usage.cost),
    estimated: false,
  };
}
