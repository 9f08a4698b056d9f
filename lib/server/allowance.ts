import { type Api, OUTPUT_LIMIT_NAMES } from "../engine/board/format";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { PROVIDERS } from "../engine/endpoint/providers";
import type { Allowance } from "../engine/endpoint/server-config";
import { asArray, asNumber, asObject, asText, isObject, stringifyJson } from "../engine/json/value";
import { errorResponse } from "../engine/wire/error-response";
import { storedJson } from "../engine/wire/history";

const LIMIT_FIELDS = [...OUTPUT_LIMIT_NAMES, "max_output_tokens"];

/** Any other field could multiply the cost, choose another model or read what the key's account has stored. */
const ALLOWED_FIELDS = new Set([
  ...LIMIT_FIELDS,
  ...`model messages input instructions tools tool_choice parallel_tool_calls stream stream_options store include
      temperature top_p seed stop reasoning reasoning_effort response_format text`.split(/\s+/),
]);

/** The body to send with the operator's key, or its refusal. It is written afresh, so that both ends read it alike. */
export function withinAllowance(
  text: string,
  api: Api,
  { provider }: Endpoint,
  { models, outputTokens }: Allowance,
): string | Response {
  const body = storedJson(text);
  const refuse = (param: string, message: string): Response => errorResponse(400, message, { param });
  if (!isObject(body)) return errorResponse(400, "The request must be a JSON object.");
  if (!models.includes(asText(body.model)))
    return refuse("model", `This shared key is for these models only: ${models.join(", ")}.`);
  const stray = Object.keys(body).find((field) => !ALLOWED_FIELDS.has(field));
  if (stray !== undefined) return refuse(stray, `This shared key does not allow the field ${stray}.`);
  if (asArray(body.tools).some((tool) => asObject(tool).type !== "function"))
    return refuse("tools", "This shared key allows only function tools.");

  const given = LIMIT_FIELDS.filter((field) => field in body);
  const asked = given.map((field) => asNumber(body[field]) ?? 0).filter((limit) => limit >= 1);
  const name =
    api === "responses"
      ? "max_output_tokens"
      : (PROVIDERS[provider].dialect?.outputLimitName ?? "max_tokens");
  return stringifyJson({
    ...body,
    ...Object.fromEntries(given.map((field) => [field, undefined])),
    [name]: Math.min(outputTokens, ...asked),
    store: api === "responses" ? false : undefined,
  });
}
