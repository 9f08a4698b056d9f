import type { Failure } from "../board/format";
import { redact } from "../endpoint/redact";
import { tryParseJson } from "../json/parse";
import { asArray, asNumber, asObject, asText, isObject, type Json, stringifyJson } from "../json/value";
import { clip } from "../words";
import { amount } from "./reply";

/** The relay marks the replies that it makes itself with their kind. */
export const RELAY_FAILURE_HEADER = "x-callboard-failure";

/** Long enough for any real message. */
const MAX_MESSAGE_LENGTH = 4000;

/** A failure that may be shown and stored. Keys are redacted first, so that none is cut in two. */
export function presentable(failure: Failure, secrets: string[]): Failure {
  const clean = redact(failure, secrets);
  return { ...clean, message: clip(clean.message, MAX_MESSAGE_LENGTH) };
}

export function httpFailure(response: Response, body: string): Failure {
  const { status, headers } = response;
  if (response.type === "opaqueredirect" || (status >= 300 && status < 400)) {
    const target = headers.get("location")?.split("?")[0];
    const message = `The server redirected${target ? ` to ${target}` : ""}. Redirects are not followed, to keep the key safe.`;
    return { kind: "not_an_api", status: status || undefined, message };
  }
  const failure = serverFailure(tryParseJson(body) ?? plainText(body), status, retryAfter(headers));
  const kind = headers.get(RELAY_FAILURE_HEADER);
  return kind === "network" || kind === "not_an_api" ? { kind, message: failure.message } : failure;
}

/** Reads an error in any server's shape. Without an HTTP status, it came inside a reply that began well. */
export function serverFailure(payload: Json, httpStatus?: number, waitMs?: number): Failure {
  const outer = Array.isArray(payload) ? (payload[0] ?? null) : payload;
  const error = isObject(outer) && isObject(outer.error) ? outer.error : asObject(outer);
  const details = asArray(error.details).map(asObject);
  const delay = details
    .map((detail) => Number.parseFloat(asText(detail.retryDelay)))
    .find((seconds) => seconds >= 0);
  const retryAfterMs = amount(waitMs ?? (delay && delay * 1000));
  const innerStatus = [error.code, error.status_code, error.status]
    .map(Number)
    .find((code) => code >= 400 && code < 600);
  const status = httpStatus ?? innerStatus;
  const words = [
    wordsOf(outer) || (status ? `HTTP ${status}, with no explanation.` : "No explanation was given."),
    asText(asObject(error.metadata).raw),
    asText(error.failed_generation) && `The model wrote: ${asText(error.failed_generation)}`,
  ];
  const message = words.filter(Boolean).join("\n");
  const codes = [error.code, error.type, error.status, ...details.map((detail) => detail.reason)]
    .map(asText)
    .join(" ");
  const kind = classify(status, codes, message, retryAfterMs !== undefined);
  return { kind, message, status, param: asText(error.param) || undefined, retryAfterMs };
}

function wordsOf(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(wordsOf).join("\n");
  if (!isObject(value)) return typeof value === "string" ? value : String(asNumber(value) ?? "");
  // FastAPI names the field only in `loc`.
  if (value.loc && value.msg) return `${asArray(value.loc).join(".")}: ${asText(value.msg)}`;
  const fields = isObject(value.error)
    ? [value.error]
    : [value.message, value.detail, value.error, value.errors];
  const words = [...new Set(fields.map(wordsOf).filter(Boolean))].join(" ");
  return words || (Object.keys(value).length > 0 ? stringifyJson(value) : "");
}

const TOO_LONG =
  /context[ _-]?(length|size|window|limit)|maximum context|prompt is too long|too many (input )?tokens|input token count/i;

/** Status and code decide. Wording only settles what they leave open. */
function classify(
  status: number | undefined,
  codes: string,
  words: string,
  namesWait: boolean,
): Failure["kind"] {
  if (/insufficient_(quota|balance|credit)|exceeded_current_quota|billing/i.test(codes)) return "quota";
  if (status === 402) return namesWait ? "rate_limit" : "quota";
  if (status === 429 || /rate_limit|too_many_requests/i.test(codes)) return "rate_limit";
  if (/model_not_found/i.test(codes)) return "not_found";
  if (status === 401 || status === 403 || /api_key|authentication|unauthenticated/i.test(codes))
    return "auth";
  if (status === 404 || status === 405 || /not_found/i.test(codes)) return "not_found";
  if (status === 413 || /context/i.test(codes) || TOO_LONG.test(words)) return "context_length";
  if (status === 408) return "timeout";
  if (status === undefined ? /server_error|overloaded/i.test(codes) : status >= 500) return "server";
  if (/api.?key/i.test(words) && /incorrect|invalid|not valid|wrong|missing|expired/i.test(words))
    return "auth";
  if (/credit balance|insufficient (balance|credit|funds)/i.test(words)) return "quota";
  if (status === undefined && /\b(endpoint|route|path|not found|does not exist)\b/i.test(words))
    return "not_found";
  if (status === undefined && /rate.?limit|too many requests/i.test(words)) return "rate_limit";
  return status !== undefined || /invalid|bad_?request|tool_use_failed/i.test(codes)
    ? "bad_request"
    : "server";
}

function retryAfter(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const waits = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(value) ? Number(value) * 1000 : Math.max(0, Date.parse(value) - Date.now()),
  ];
  return waits.find((wait) => wait >= 0);
}

/** The words of a body that may be a web page. The result is shown as text, never as markup. */
export function plainText(body: string): string {
  if (!body.trimStart().startsWith("<")) return body.trim();
  const text = body
    .slice(0, 20_000)
    .replace(/<(script|style)\b.*?(<\/\1>|$)/gis, " ")
    .replace(/<[^<>]*>/g, " ");
  return text.replace(/\s+/g, " ").trim();
}
