import { APIS } from "../engine/board/format";
import type { Environment } from "../engine/endpoint/configured";
import { baseUrlProblem, cleanBaseUrl, keyHeaders } from "../engine/endpoint/endpoint";
import { BASE_URL_HEADER, UPSTREAM_HEADERS_HEADER } from "../engine/endpoint/relay-protocol";
import { readServerConfig } from "../engine/endpoint/server-config";
import { ADAPTERS } from "../engine/wire/adapters";
import { errorResponse } from "../engine/wire/error-response";
import { withinAllowance } from "./allowance";
import { forward } from "./forward";
import { foreignCaller, hasToken } from "./guards";
import { requestText } from "./request-text";

const NEEDS_TOKEN =
  "The server's key needs its access token. Open the whole link that Callboard printed or that you were given, with its #token.";

/** Decides what may pass and with whose key. Everything arrives as a POST, so that it always has an Origin. */
export function createRelay(env: Environment): (request: Request, path: string) => Promise<Response> {
  let spent = 0;
  let read: ReturnType<typeof readServerConfig> | undefined;
  return async (request, path) => {
    read ??= readServerConfig(env);
    if (!read.ok) return errorResponse(403, read.error);
    const { mode, token, lent, allowance } = read.value;
    const foreign = foreignCaller(request, mode);
    if (foreign) return errorResponse(403, foreign);
    const api = APIS.find((name) => ADAPTERS[name].path === path);
    if (!api && path !== "/models")
      return errorResponse(404, "The relay passes only chat completions, responses and the model list.");

    const baseUrl = cleanBaseUrl(request.headers.get(BASE_URL_HEADER) ?? "");
    const problem = baseUrlProblem(baseUrl);
    if (problem) return errorResponse(400, problem);
    const asked = Object.fromEntries(new URLSearchParams(request.headers.get(UPSTREAM_HEADERS_HEADER) ?? ""));
    const own = mode === "local" ? asked : {};
    const hasOwnKey = "authorization" in own || "api-key" in own;
    const lender = hasOwnKey ? undefined : lent.find((endpoint) => sameUrl(endpoint.baseUrl, baseUrl));
    if (mode === "hosted" && !lender)
      return errorResponse(403, "This server relays only to its operator's endpoint.");
    if (lender && !hasToken(request, token)) return errorResponse(401, NEEDS_TOKEN);
    if (allowance && !api) return Response.json({ data: allowance.models.map((id) => ({ id })) });

    let body = api && (await requestText(request));
    if (api && lender && allowance && typeof body === "string")
      body = withinAllowance(body, api, lender, allowance);
    if (body instanceof Response) return body;
    if (allowance && ++spent > allowance.requests) {
      const message = `This shared key's budget of ${allowance.requests} requests is spent.`;
      return errorResponse(429, message, { code: "insufficient_quota" });
    }
    const headers = {
      ...(body && { "content-type": "application/json" }),
      ...own,
      ...(lender && keyHeaders(lender.provider, lender.key)),
    };
    return forward(baseUrl + path, { headers, body, signal: request.signal }, lender?.key ?? "");
  };
}

const sameUrl = (a: string, b: string): boolean => new URL(a).href === new URL(b).href;
