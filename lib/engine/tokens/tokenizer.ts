// The vocabulary is over a megabyte, so this module is only ever loaded lazily.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

// Text that spells a special token is just text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** One unbroken word takes the tokenizer ninety times its size in memory. A cut adds a token or two. */
const SLICE = 2 ** 18;

function count(text: string): number {
  let total = 0;
  for (let at = 0; at < text.length; at += SLICE) total += countTokens(text.slice(at, at + SLICE), AS_TEXT);
  return total;
}

export const countEach = (texts: string[]): number[] => texts.map(count);
