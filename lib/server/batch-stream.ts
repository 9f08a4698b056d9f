import { sleep } from "../engine/sleep";

const BATCH_MS = 40;
/** Pieces that come faster than this are worth sending together. */
const FAST_MS = 8;
/** These go at once, so that the time to the first token is the server's. */
const FIRST_PIECES = 20;

/**
 * Joins the pieces of a fast stream, since a page spends more on receiving each than on showing it.
 * The end is never held back. A broken connection is an end too: the page tells a cut reply by its events.
 */
export function inBatches(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const read = (): Promise<Uint8Array | undefined> =>
    reader.read().then(
      ({ value }) => value,
      () => undefined,
    );
  let next = read();
  let count = 0;
  return new ReadableStream({
    async pull(output) {
      const askedAt = performance.now();
      const first = await next;
      if (!first) return output.close();
      const pieces = [first];
      const isFast = ++count > FIRST_PIECES && performance.now() - askedAt < FAST_MS;
      const tick = isFast && sleep(BATCH_MS);
      for (;;) {
        next = read();
        const more = tick && (await Promise.race([tick, next]));
        if (!more) break;
        pieces.push(more);
      }
      output.enqueue(Buffer.concat(pieces));
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
