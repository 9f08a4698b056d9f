import { maskCredentials } from "../engine/import/credentials";
import type { Span } from "../engine/import/literal";
import { pieceAt } from "../engine/offsets";

type Places = {
  /** Lines and columns count from 1. */
  positionOf: (span: Span) => { line: number; column: number };
  /** The line, with a mark under the place. */
  excerptOf: (span: Span) => string;
};

const BEFORE = 50;
const WIDTH = 110;

/** Finds places in a text. Of a long line, such as a minified file, only the part around the place is shown. */
export function placesIn(text: string): Places {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const masked: Record<number, string> = {};
  const positionOf: Places["positionOf"] = ({ offset }) => {
    const index = pieceAt(starts, offset);
    return { line: index + 1, column: offset - (starts[index] ?? 0) + 1 };
  };
  const excerptOf: Places["excerptOf"] = ({ offset, length }) => {
    const index = pieceAt(starts, offset);
    const start = starts[index] ?? 0;
    const end = starts[index + 1] ?? text.length;
    const from = Math.max(start, offset - BEFORE);
    const to = Math.min(end, from + WIDTH);
    const line = masked[index] ?? maskCredentials(text.slice(start, end));
    masked[index] = line;
    const shown = line.slice(from - start, to - start).replace(/\p{Cc}/gu, " ");
    const lead = (from > start ? "…" : "") + shown.slice(0, offset - from).trimStart();
    const rest = shown.slice(offset - from).trimEnd();
    const cut = text.slice(to, Math.min(end, to + 3)).trim() ? "…" : "";
    const mark = "^".repeat(Math.max(1, Math.min(length, rest.length)));
    const gutter = String(index + 1).padStart(5);
    return `${gutter} | ${lead}${rest}${cut}\n${" ".repeat(gutter.length)} | ${" ".repeat(lead.length)}${mark}`;
  };
  return { positionOf, excerptOf };
}
