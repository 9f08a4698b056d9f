import { createReadStream } from "node:fs";
import { MAX_BYTES, tooLarge } from "../engine/limits";
import { messageOf } from "../engine/outcome";
import { UsageError } from "./terminal";

/** A file's text, or standard input's for "-". */
export async function readInput(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      bytes += chunk.length;
      if (bytes > MAX_BYTES) break;
      chunks.push(chunk);
    }
    if (bytes <= MAX_BYTES) return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    const cause = error instanceof TypeError ? "it is not UTF-8 text. Save it as UTF-8." : messageOf(error);
    throw new UsageError(`Cannot read ${file}: ${cause}`);
  }
  throw new UsageError(tooLarge(file));
}
