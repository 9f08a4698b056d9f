import { readdirSync, readFileSync } from "node:fs";
import type { Api } from "../../board/format";
import { testEndpoint } from "../../testing/effects";
import { exchange } from "../exchange";

const folder = new URL("../cases/", import.meta.url);

/** Replies written from public bug reports, each with what must follow (model-labelled). */
export const CASES = readdirSync(folder).map((name) => ({
  name,
  ...JSON.parse(readFileSync(new URL(name, folder), "utf8")),
}));

export const bytesOf = (chunks: (string | { base64: string })[]): Buffer[] =>
  chunks.map((chunk) =>
    typeof chunk === "string" ? Buffer.from(chunk) : Buffer.from(chunk.base64, "base64"),
  );

/** A response that arrives in exactly these pieces. With `abort`, the connection then breaks. */
export function inPieces(pieces: Uint8Array[], init: ResponseInit & { abort?: boolean } = {}): Response {
  let next = 0;
  const pull = (controller: ReadableStreamDefaultController): void => {
    if (next < pieces.length) controller.enqueue(pieces[next++]);
    else if (init.abort) controller.error(new Error("reset"));
    else controller.close();
  };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), init);
}

/** What a response is read as, without its timing. */
export async function read(api: Api, response: Response, stream = true) {
  const { reply, failure, events } = await exchange(
    { endpoint: testEndpoint({ api }), fetch: async () => response },
    { body: "{}", stream },
    { signal: new AbortController().signal },
  );
  return { reply, failure, events: events.map(({ data }) => data) };
}
