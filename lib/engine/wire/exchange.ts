import type { Failure, ModelTurn } from "../board/format";
import { REDACTED, redact, secretsOf } from "../endpoint/redact";
import { ADAPTERS } from "./adapters";
import { type BodyEnd, EventDecoder } from "./events";
import { plainText, presentable, serverFailure } from "./failure";
import { readBody } from "./read-body";
import type { Draft, Reply } from "./reply";
import type { Connection } from "./transport";

/** One event as the server sent it, and how long after the request it was read. */
export type RawEvent = { ms: number; data: string };

export type Exchange = {
  reply: Omit<Reply, "error">;
  failure?: Failure;
  timing: NonNullable<ModelTurn["timing"]>;
  events: RawEvent[];
};

export type ExchangeOptions = {
  signal: AbortSignal;
  /** Called as the reply grows. */
  onProgress?: (draft: () => Draft) => void;
};

/** Sends one request and reads its reply. Whatever arrived is kept, also when it failed or was stopped. */
export async function exchange(
  connection: Connection,
  request: { body: string; stream: boolean },
  options: ExchangeOptions,
): Promise<Exchange> {
  const adapter = ADAPTERS[connection.endpoint.api];
  const secrets = secretsOf(connection.endpoint);
  const fold = adapter.createFold();
  const events: RawEvent[] = [];
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  let firstTokenMs: number | undefined;
  const decoder = new EventDecoder((event, data) => {
    events.push({ ms: elapsed(), data });
    fold.push(event);
  });
  const broke = await readBody(connection, adapter.path, request.body, {
    signal: options.signal,
    onRefusal: (data) => events.push({ ms: elapsed(), data }),
    onText(text) {
      decoder.feed(text);
      if (firstTokenMs === undefined && hasBegun(fold.draft())) firstTokenMs = elapsed();
      if (decoder.sawDone) return false;
      if (firstTokenMs !== undefined) options.onProgress?.(() => redact(fold.draft(), secrets));
      return true;
    },
  });
  const end = decoder.end();
  const { error, ...reply } = fold.finish(end.sawDone);
  // Where the reading was ended on this side, only the server's word makes a reply whole.
  const wasAbandoned = (broke?.kind === "cancelled" || broke?.kind === "timeout") && !reply.finishReason;
  const isWhole = (reply.ending === "complete" || reply.ending === "output_limit") && !wasAbandoned;
  const failure = error ? serverFailure(error) : isWhole ? undefined : (broke ?? unusable(reply, end));
  if (!failure) reply.notices.push(...framingNotices(end, request.stream));
  const timing = { firstTokenMs, totalMs: elapsed() };
  // Raw events may hold a key escaped or in pieces, where no search finds it.
  const heldSecret = secrets.some((secret) => JSON.stringify([reply, failure]).includes(secret));
  return {
    ...redact({ reply, events: heldSecret ? [WITHHELD] : events }, secrets),
    failure: failure && presentable(failure, secrets),
    timing,
  };
}

const WITHHELD: RawEvent = {
  ms: 0,
  data: `"${REDACTED} This reply held a key, so its events were not kept."`,
};

export const hasBegun = (draft: Draft): boolean =>
  Boolean(draft.text || draft.reasoning || draft.calls.length);

function unusable(reply: Reply, end: BodyEnd): Failure {
  if (end.sawDone && reply.ending === "foreign")
    return { kind: "not_an_api", message: "This address streamed events that are not this API's." };
  if (end.form === "cut" || end.form === "stream") {
    const message =
      hasBegun(reply) || end.text
        ? "The reply ended before it was complete."
        : "The server closed the connection without a reply.";
    return { kind: "interrupted", message };
  }
  if (reply.ending !== "foreign")
    return { kind: "server", message: `The server sent no message: ${end.text}` };
  const what = end.text.startsWith("<") ? "a web page" : "something that is not a model's reply";
  return { kind: "not_an_api", message: `This address answered with ${what}: ${plainText(end.text)}` };
}

function framingNotices({ form, unreadable }: BodyEnd, askedForStream: boolean): Reply["notices"] {
  const notices = [];
  if (askedForStream !== (form === "stream")) {
    const message = askedForStream
      ? "The server ignored stream: true and sent one JSON reply."
      : "The server streamed although it was not asked to.";
    notices.push({ code: "stream_mode", message });
  }
  if (unreadable > 0) {
    notices.push({
      code: "unreadable_event",
      message: `${unreadable} of the stream's events held no JSON and were skipped.`,
    });
  }
  return notices;
}
