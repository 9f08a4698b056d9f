// A board in a URL's fragment, which browsers send to no server.
import { base64urlnopad } from "@scure/base";
import { stringifyJson } from "../json/value";
import { MAX_BYTES, tooLarge } from "../limits";
import { fail, type Outcome, ok } from "../outcome";
import type { Board } from "./format";

/** Mail and chat programs cut longer links. */
export const SAFE_LINK_LENGTH = 8000;
/** Browsers refuse longer ones. */
export const MAX_LINK_LENGTH = 2_000_000;

export async function packBoard(board: Board): Promise<string> {
  const packed = new Blob([stringifyJson(board)]).stream().pipeThrough(new CompressionStream("deflate"));
  return base64urlnopad.encode(new Uint8Array(await new Response(packed).arrayBuffer()));
}

/** The board's text. A small link can unpack to gigabytes, so reading stops at the limit. */
export async function unpackBoard(packed: string): Promise<Outcome<string>> {
  let bytes = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      bytes += chunk.length;
      if (bytes > MAX_BYTES) output.error(new RangeError());
      else output.enqueue(chunk);
    },
  });
  try {
    const stream = new Blob([base64urlnopad.decode(packed) as BlobPart]).stream();
    return ok(
      await new Response(stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited)).text(),
    );
  } catch {
    return fail(
      bytes > MAX_BYTES
        ? tooLarge("This link's board")
        : "This link is damaged. It was probably cut on its way: ask for it again, or for the board's file.",
    );
  }
}

/** The board without what was said on it. */
export const withoutConversations = (board: Board): Board => ({
  ...board,
  turns: [],
  head: null,
  snapshots: [],
  drafts: {},
  progress: undefined,
});
