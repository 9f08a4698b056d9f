import { sleep } from "../engine/sleep";

const BATCH_MS = 40;
/** Pieces that come faster than this are worth sending together. */
const FAST_MS = 8;
/** These go at once, so that the time to the first token is the server's. */
const FIRST_PIECES = 20;

/**
 * Joins the pieces of a fast stream, since a page spends more on receiving each than on showing it.
 * The end is never held back, and what came before a broken connection still arrives.
 */
export function inBatches(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  let next = reader.read();
  let count = 0;
  return new ReadableStream({
    async pull(output) {
      const askedAt = performance.now();
      const first = await next;
      if (first.done) return output.close();
      const pieces = [first.value];
      const isFast = ++count > FIRST_PIECES && performance.now() - askedAt < FAST_MS;
      const tick = isFast && sleep(BATCH_MS);
      for (;;) {
        next = reader.read();
        // An end or an error stays in `next`, for the next pull.
        const settled = next.catch(() => undefined);
        const more = tick && (await Promise.race([tick, settled]));
        if (!more || more.done) break;
        pieces.push(more.value);
      }
      output.enqueue(Buffer.concat(pieces));
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
