import { APIS, type Api, type PracticeReply } from "../board/format";
import type { Fetch } from "../endpoint/endpoint";
import { fingerprint } from "../id";
import { describeFault, parseJson } from "../json/parse";
import { asArray, asNumber, asObject, asText, type JsonObject } from "../json/value";
import { MAX_DEPTH } from "../limits";
import { sleep } from "../sleep";
import { type CountTokens, estimateOutput, estimateRequest, totalOf } from "../tokens/estimate";
import { ADAPTERS } from "../wire/adapters";
import { errorResponse } from "../wire/error-response";
import { asChatRequest } from "../wire/translate";
import { clip } from "../words";
import { type Decision, decide } from "./decide";
import { ENCODERS } from "./encode";
import { MISBEHAVIOUR_IDS, type Misbehaviour } from "./misbehaviour";
import { refusal } from "./refusal";

export type PracticeOptions = {
  countTokens: CountTokens;
  /** The pause between a stream's events, so that a person can watch it grow. */
  paceMs?: number;
  /** Asked once for each reply. */
  takeMisbehaviour?: () => Misbehaviour | undefined;
  /** A board's scripted replies, which come before the rules. */
  script?: PracticeReply[];
};

/** A program chooses a misbehaviour by the model's name. It applies to the first reply after each message. */
const MODELS = new Map<string, Misbehaviour | undefined>([
  ["practice", undefined],
  ...MISBEHAVIOUR_IDS.map((id) => [`practice-${id}`, id] as const),
]);

/** The practice model as a server, so that the same client code runs against it as against any other. */
export function practiceFetch(options: PracticeOptions): Fetch {
  return async (url, init) => {
    if (url.endsWith("/models")) {
      return Response.json({
        object: "list",
        data: [...MODELS.keys()].map((id) => ({ id, object: "model", created: 0, owned_by: "callboard" })),
      });
    }
    const api = APIS.find((candidate) => url.endsWith(ADAPTERS[candidate].path));
    if (!api)
      return errorResponse(
        404,
        "The practice model serves /v1/chat/completions, /v1/responses and /v1/models.",
      );
    const parsed = parseJson(asText(init.body), 2 * MAX_DEPTH);
    if (!parsed.ok) return errorResponse(400, `The body is not JSON: ${describeFault(parsed.error)}`);
    const body = asObject(parsed.value);
    return refusal(api, body) ?? reply(api, body, options, init.signal);
  };
}

async function reply(
  api: Api,
  body: JsonObject,
  options: PracticeOptions,
  signal?: AbortSignal | null,
): Promise<Response> {
  const request = asChatRequest(body);
  const model = asText(body.model) || "practice";
  if (model.startsWith("practice-") && !MODELS.has(model)) {
    const message = `The model ${clip(model, 80)} does not exist. The models are ${[...MODELS.keys()].join(", ")}.`;
    return errorResponse(404, message, { code: "model_not_found" });
  }
  const isFirstReply = asObject(asArray(request.messages).at(-1)).role === "user";
  const misbehaviour = options.takeMisbehaviour?.() ?? (isFirstReply ? MODELS.get(model) : undefined);
  if (misbehaviour === "rate-limit") {
    return errorResponse(
      429,
      "Too many requests, as you asked. Try again in 3 seconds.",
      { code: "rate_limit_exceeded" },
      { "retry-after": "3" },
    );
  }
  const decision = decide(request, misbehaviour, options.script);
  const input = totalOf(await estimateRequest(request, options.countTokens));
  const wanted = await estimateOutput({ ...decision, reasoning: "" }, options.countTokens);
  const output = Math.min(wanted, asNumber(request.max_completion_tokens ?? request.max_tokens) ?? wanted);
  const id = fingerprint(`${input} ${JSON.stringify(decision)}`);
  const said = { ...shorten(decision, output / wanted), id, model, input, output, wasCut: output < wanted };
  const isStream = body.stream === true;
  const chunks = isStream
    ? ENCODERS[api].stream(said, asObject(body.stream_options).include_usage === true)
    : [JSON.stringify(ENCODERS[api].whole(said), null, 2)];
  const sent = misbehaviour === "cut-stream" ? firstHalf(chunks) : chunks;
  const headers = {
    "content-type": isStream ? "text/event-stream" : "application/json",
    "cache-control": "no-store, no-transform",
  };
  return new Response(options.paceMs ? paced(sent, options.paceMs, signal) : sent.join(""), { headers });
}

/** What fits in the output limit. */
function shorten({ text, calls }: Decision, share: number): Decision {
  if (!(share < 1)) return { text, calls };
  const cut = (whole: string): string => whole.slice(0, Math.floor(whole.length * share));
  const kept = calls.slice(0, Math.max(1, Math.ceil(calls.length * share)));
  return {
    text: cut(text),
    calls: kept.map((call) => (call === kept.at(-1) ? { ...call, arguments: cut(call.arguments) } : call)),
  };
}

function firstHalf(chunks: string[]): string[] {
  const [only = ""] = chunks;
  return chunks.length > 1
    ? chunks.slice(0, Math.max(2, chunks.length / 2))
    : [only.slice(0, only.length / 2)];
}

function paced(chunks: string[], ms: number, signal?: AbortSignal | null): ReadableStream<Uint8Array> {
  const queue = chunks.map((chunk) => new TextEncoder().encode(chunk));
  // A long reply takes bigger steps, not more time.
  const step = Math.ceil(queue.length / 40);
  return new ReadableStream({
    async pull(controller) {
      await sleep(ms, signal);
      if (signal?.aborted) return controller.error(signal.reason);
      for (const chunk of queue.splice(0, step)) controller.enqueue(chunk);
      if (queue.length === 0) controller.close();
    },
  });
}
