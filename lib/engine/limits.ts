/** A file, a link once decompressed, a request or a reply. */
export const MAX_BYTES = 32 * 2 ** 20;
export const MAX_TOOLS = 2000;
/** Nesting of a schema or a value. */
export const MAX_DEPTH = 100;
export const MAX_RETRIES = 2;
export const MAX_TRIALS = 10_000;
export const HANDLER_MS = 2000;
export const HANDLER_BYTES = 64 * 2 ** 20;

export const tooLarge = (what: string): string =>
  `${what} is larger than the limit of ${MAX_BYTES / 2 ** 20} MB.`;

export function exceedsMaxBytes(text: string): boolean {
  // A UTF-16 unit takes one to three bytes, so most texts need no encoding to tell.
  if (text.length * 3 <= MAX_BYTES) return false;
  return text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES;
}
