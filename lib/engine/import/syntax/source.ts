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

/** `String.replace` that keeps the way back. */
export function replaceIn(source: Source, pattern: RegExp, replace: (match: string) => string): Source {
  const pieces = [];
  let from = 0;
  for (const { 0: match, index } of source.text.matchAll(pattern)) {
    pieces.push({ text: source.text.slice(from, index), from }, { text: replace(match), from: index });
    from = index + match.length;
  }
  return from === 0 ? source : fromPieces(source, [...pieces, { text: source.text.slice(from), from }]);
}
