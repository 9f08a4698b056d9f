import { practiceFetch } from "../engine/practice/practice-fetch";
import { countLazily } from "../engine/tokens/count-lazily";
import { requestText } from "./request-text";

const practice = practiceFetch({ countTokens: countLazily });

/** The practice model for people's own programs. It holds no secret, so any page may call it. */
export async function servePractice(request: Request): Promise<Response> {
  const body = await requestText(request);
  const response =
    body instanceof Response
      ? body
      : request.method === "OPTIONS"
        ? new Response(null, { status: 204 })
        : await practice(new URL(request.url).pathname, { body, signal: request.signal });
  response.headers.set("access-control-allow-origin", "*");
  response.headers.set("access-control-allow-headers", "authorization, *");
  return response;
}
