import OpenAI from "openai";
import { cleanBaseUrl, type Endpoint, type Fetch, keyHeaders } from "../endpoint/endpoint";

export type Connection = { endpoint: Endpoint; fetch: Fetch };

/**
 * Sends through the openai SDK and returns the raw response, whatever its status: the SDK's own
 * readers hide a cut stream and drop some error bodies. Without a body, it is a GET.
 */
export async function send(
  connection: Connection,
  path: string,
  body: string | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const { endpoint } = connection;
  const headers = new Headers({
    ...(body && { "content-type": "application/json" }),
    ...keyHeaders(endpoint.provider, endpoint.key),
  });
  for (const [name, value] of Object.entries(endpoint.headers)) headers.set(name, value);
  let refused: Response | undefined;
  const client = new OpenAI({
    baseURL: cleanBaseUrl(endpoint.baseUrl),
    apiKey: "set-by-header",
    maxRetries: 0,
    // The caller watches for silence, through `signal`.
    timeout: 2 ** 31 - 1,
    logLevel: "off",
    dangerouslyAllowBrowser: true,
    // The SDK's headers are replaced whole. Its X-Stainless-* fail some preflights, and in Node it
    // adds whatever OPENAI_* variables hold, which must not reach another server.
    fetch: async (url, init) => {
      const response = await connection.fetch(String(url), { ...init, headers, signal, redirect: "manual" });
      if (response.ok) return response;
      refused = response;
      return new Response();
    },
  });
  const request = body
    ? client.post(path, { body, headers: { "content-type": "application/json" } })
    : client.get(path);
  const response = await request.asResponse();
  return refused ?? response;
}
