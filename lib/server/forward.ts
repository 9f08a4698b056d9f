import { Agent, fetch } from "undici";
import { redact, secretsOf } from "../engine/endpoint/redact";
import { errorResponse } from "../engine/wire/error-response";
import { httpFailure, RELAY_FAILURE_HEADER } from "../engine/wire/failure";
import { networkReason } from "../engine/wire/network-reason";
import { inBatches } from "./batch-stream";
import { withoutKey } from "./redact-stream";

// The page decides how long a silence may last.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

type Upstream = { headers: Record<string, string>; body?: string; signal: AbortSignal };

/** Streams the upstream server's reply back, without its cookies, its redirects or the lent key. */
export async function forward(url: string, request: Upstream, lentKey: string): Promise<Response> {
  const secrets = secretsOf({ key: lentKey, headers: {} });
  const failed = (kind: string, message: string): Response =>
    errorResponse(502, redact(message, secrets), {}, { [RELAY_FAILURE_HEADER]: kind });
  try {
    const method = request.body === undefined ? "GET" : "POST";
    const reply = (await fetch(url, {
      ...request,
      method,
      dispatcher,
      redirect: "manual",
    })) as unknown as Response;
    if (reply.status >= 300 && reply.status < 400) {
      await reply.body?.cancel();
      return failed("not_an_api", httpFailure(reply, "").message);
    }
    const isStream = reply.headers.get("content-type")?.startsWith("text/event-stream");
    const headers = new Headers({
      "content-type": isStream ? "text/event-stream" : "text/plain; charset=utf-8",
      // Compression would hold a stream back.
      "cache-control": "no-store, no-transform",
    });
    for (const name of ["retry-after", "retry-after-ms"]) {
      const value = reply.headers.get(name);
      if (value) headers.set(name, redact(value, secrets));
    }
    const [secret] = secrets;
    const body = reply.body && secret ? withoutKey(reply.body, secret) : reply.body;
    return new Response(body && inBatches(body), { status: reply.status, headers });
  } catch (error) {
    return failed("network", `Could not reach ${new URL(url).origin}: ${networkReason(error)}`);
  }
}
