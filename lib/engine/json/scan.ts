// Finds its way in JSON text without building anything, which is many times faster than parsing it.
import { membersOf } from "./value";

const BRACKET = /["[\]{}]/g;
const COLON = /[":]/g;
const SCALAR = /[^\s,\]}]*/y;
const BETWEEN = /[\s,:]*/y;

function past(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : text.length + 1;
}

/** Just past the string that opens at `start`, or the text's end if it never closes. */
function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** The next of the marks that is outside strings, or the text's end. The marks must include the quote. */
function next(marks: RegExp, text: string, start: number): number {
  let at = past(marks, text, start) - 1;
  while (text[at] === '"') at = past(marks, text, endOfString(text, at)) - 1;
  return at;
}

const opens = (char: string | undefined): boolean => char === "{" || char === "[";

/** Where the text first nests deeper than allowed, or -1. Checked first, since parsers recurse. */
export function offsetPastDepth(text: string, maxDepth: number): number {
  // Most texts have too few brackets of any kind, which is quicker to see.
  if (text.split(/[[{]/, maxDepth + 2).length <= maxDepth + 1) return -1;
  let depth = 0;
  for (let at = next(BRACKET, text, 0); at < text.length; at = next(BRACKET, text, at + 1)) {
    depth = opens(text[at]) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > maxDepth) return at;
  }
  return -1;
}

// The rest is for text that is known to be JSON.

/** Where the next key, value or closing bracket starts. */
export const startOfNext = (text: string, from: number): number => past(BETWEEN, text, from);

/** Just past the key or value that starts here. */
export function endOfValue(text: string, start: number): number {
  if (text[start] === '"') return endOfString(text, start);
  if (!opens(text[start])) return past(SCALAR, text, start);
  let at = start;
  for (let depth = 1; depth > 0; ) {
    at = next(BRACKET, text, at + 1);
    depth += opens(text[at]) ? 1 : -1;
  }
  return at + 1;
}

/** Whether the text has more keys than its value, which keeps only the last of a repeated one. */
export function repeatsKeys(text: string, value: unknown): boolean {
  let written = 0;
  for (let at = next(COLON, text, 0); at < text.length; at = next(COLON, text, at + 1)) written++;
  return written > keysIn(value);
}

function keysIn(value: unknown): number {
  const members = membersOf(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) if (typeof member === "object") count += keysIn(member);
  return count;
}
