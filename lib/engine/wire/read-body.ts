import type { Failure } from "../board/format";
import { originOf, silenceMinutesOf } from "../endpoint/endpoint";
import { MAX_BYTES, tooLarge } from "../limits";
import { sleep } from "../sleep";
import { plural } from "../words";
import { httpFailure } from "./failure";
import { networkReason } from "./network-reason";
import type { Connection } from "./transport";

/** A response usually ends just after its last event. Cutting it sooner would cost the next request a new connection. */
const LINGER_MS = 250;

export type BodyReader = {
  /** Takes each piece of a successful reply, and says whether to read on. */
  onText(text: string): boolean;
  /** Takes the whole body of a reply that is not a success. */
  onRefusal?(text: string): void;
  signal: AbortSignal;
};

/** One HTTP exchange under the limits on size and silence. It gives the failure, if there was one. */
export async function readBody(
  connection: Connection,
  path: string,
  body: string | undefined,
  reader: BodyReader,
): Promise<Failure | undefined> {
  const minutes = silenceMinutesOf(connection.endpoint);
  const upstream = new AbortController();
  const abort = (): void => upstream.abort();
  let lastHeard = Date.now();
  let isSilent = false;
  const watch = setInterval(
    () => {
      isSilent = Date.now() - lastHeard >= minutes * 60_000;
      if (isSilent) abort();
    },
    Math.min(1000, minutes * 60_000),
  );
  reader.signal.addEventListener("abort", abort);
  let response: Response | undefined;
  let errorBody = "";
  let lingering: Promise<unknown> | undefined;
  try {
    reader.signal.throwIfAborted();
    const { send } = await import("./transport");
    response = await send(connection, path, body, upstream.signal);
    const chunks = response.body?.getReader();
    const decoder = new TextDecoder();
    let bytes = 0;
    for (let chunk = await chunks?.read(); chunk?.value; chunk = await chunks?.read()) {
      upstream.signal.throwIfAborted();
      lastHeard = Date.now();
      bytes += chunk.value.length;
      if (bytes > MAX_BYTES) return { kind: "interrupted", message: tooLarge("The reply") };
      const text = decoder.decode(chunk.value, { stream: true });
      if (!response.ok) errorBody += text;
      else if (!reader.onText(text)) {
        lingering = Promise.race([chunks?.read(), sleep(LINGER_MS, upstream.signal)]);
        break;
      }
    }
    return response.ok ? undefined : httpFailure(response, errorBody);
  } catch (error) {
    if (reader.signal.aborted) return { kind: "cancelled", message: "You stopped this reply." };
    if (isSilent)
      return { kind: "timeout", message: `The server was silent for ${plural(minutes, "minute")}.` };
    if (response && !response.ok) return httpFailure(response, errorBody);
    return response
      ? { kind: "interrupted", message: `The connection broke during the reply: ${networkReason(error)}` }
      : {
          kind: "network",
          message: `Could not reach ${originOf(connection.endpoint.baseUrl)}: ${networkReason(error)}`,
        };
  } finally {
    if (errorBody) reader.onRefusal?.(errorBody);
    clearInterval(watch);
    reader.signal.removeEventListener("abort", abort);
    if (lingering) lingering.then(abort, abort);
    else abort();
  }
}
