import { pieceAt } from "../../offsets";
import type { Found, Span } from "../literal";

/** A text cut or decoded from the one that was given, and the way back to places in that one. */
export type Source = { text: string; origin: (offset: number) => number };

/** What a syntax's reader makes of a text. `name` is the variable that a value was assigned to. */
export type Reading = { syntax: string; documents: (Found & { name?: string })[]; notes: string[] };

export function spanIn({ origin }: Source, from: number, to: number): Span {
  const offset = origin(from);
  return { offset, length: Math.max(0, origin(to) - offset) };
}

export const sliceOf = (source: Source, from: number, to?: number): Source => ({
  text: source.text.slice(from, to),
  origin: (offset) => source.origin(from + offset),
});

/** Joins texts, each of which stands for what starts at `from` in the source. */
export function fromPieces(source: Source, pieces: { text: string; from: number }[]): Source {
  let length = 0;
  const starts = pieces.map((piece) => {
    length += piece.text.length;
    return length - piece.text.length;
  });
  const origin = (offset: number): number => {
    const at = pieceAt(starts, offset);
    return source.origin((pieces[at]?.from ?? 0) + offset - (starts[at] ?? 0));
  };
  return { text: pieces.map((piece) => piece.text).join(""), origin };
}

/** `String.replace` that keeps the way back. The pattern must capture nothing. */
export function replaceIn(source: Source, pattern: RegExp, replace: (match: string) => string): Source {
  // Where each stretch after a replacement starts in the new text, and how much further on it stood.
  const starts = [0];
  const shifts = [0];
  let shift = 0;
  const text = source.text.replace(pattern, (match, index: number) => {
    const replacement = replace(match);
    shift += match.length - replacement.length;
    starts.push(index + match.length - shift);
    shifts.push(shift);
    return replacement;
  });
  return { text, origin: (offset) => source.origin(offset + (shifts[pieceAt(starts, offset)] ?? 0)) };
}
