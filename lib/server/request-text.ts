import { MAX_BYTES, tooLarge } from "../engine/limits";
import { errorResponse } from "../engine/wire/error-response";

/** A request's body, or the refusal of one that is past the limit. */
export async function requestText(request: Request): Promise<string | Response> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) return errorResponse(413, tooLarge("The request"));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
