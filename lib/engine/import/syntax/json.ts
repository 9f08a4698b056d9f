import { createScanner } from "jsonc-parser";
import { parseJson } from "../../json/parse";
import { offsetPastDepth } from "../../json/scan";
import { CUT_OFF, type Found, MAX_TEXT_DEPTH, TOO_DEEP, Unreadable } from "../literal";
import { jsonTree } from "./json-tree";
import { fromPieces, type Reading, type Source, spanIn } from "./source";

/** JSON, with or without comments and trailing commas, and any number of values in a row. */
export function readJson(source: Source): Reading {
  const strict = parseJson(source.text, MAX_TEXT_DEPTH);
  if (strict.ok)
    return {
      syntax: "JSON",
      documents: [{ value: strict.value, node: jsonTree(source, strict.value) }],
      notes: [],
    };
  const { values, hasComments } = splitValues(source);
  const syntax = values.length > 1 ? "JSON Lines" : hasComments ? "JSON with comments" : "JSON";
  return { syntax, documents: values.map((value) => readValue(value, source)), notes: [] };
}

/** Each top-level value, less its comments and trailing commas. */
function splitValues(source: Source): { values: Source[]; hasComments: boolean } {
  const { text } = source;
  const scanner = createScanner(text, false);
  const values: Source[] = [];
  let pieces: { text: string; from: number }[] = [];
  let hasComments = false;
  let depth = 0;
  let from = 0;
  let afterValue = false;
  const cut = (at: number, resume: number): void => {
    pieces.push({ text: `${text.slice(from, at)} `, from });
    from = resume;
  };
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [at, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const char = text.charAt(at);
    if (/\s/.test(char) && !text.slice(at, end).trim()) {
      if (!" \t\r\n".includes(char)) cut(at, end);
    } else if (char === "/" && /[/*]/.test(text.charAt(at + 1))) {
      hasComments = true;
      cut(at, end);
    } else if (char === "," && afterValue && (depth === 0 || closesNext(text, end))) {
      cut(at, end);
      afterValue = false;
    } else {
      afterValue = !"[{,:".includes(char);
      if (char === "[" || char === "{") depth++;
      else if (char === "]" || char === "}") depth--;
      if (depth > 0) continue;
      cut(end, end);
      values.push(fromPieces(source, pieces));
      pieces = [];
      // Past a fault there is no telling where values begin.
      if (depth < 0 || !/["\]}]/.test(char)) break;
    }
  }
  if (depth > 0) values.push(fromPieces(source, [...pieces, { text: text.slice(from), from }]));
  return { values, hasComments };
}

function closesNext(text: string, from: number): boolean {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  do scanner.scan();
  while (
    scanner.getPosition() < text.length &&
    !text.slice(scanner.getTokenOffset(), scanner.getPosition()).trim()
  );
  return /[\]}]/.test(text.charAt(scanner.getTokenOffset()));
}

function readValue(source: Source, whole: Source): Found {
  const parsed = parseJson(source.text, MAX_TEXT_DEPTH);
  if (parsed.ok) return { value: parsed.value, node: jsonTree(source, parsed.value) };
  const { offset, length, message } = parsed.error;
  const span = spanIn(source, offset, offset + length);
  if (offset === offsetPastDepth(source.text, MAX_TEXT_DEPTH)) throw new Unreadable(span, TOO_DEEP);
  if (offset >= source.text.trimEnd().length) {
    const end = whole.text.trimEnd().length;
    throw new Unreadable(spanIn(whole, end, end), `${CUT_OFF} ${message}`);
  }
  // The stray word is not quoted, since it may be a key.
  throw new Unreadable(span, message.startsWith("Unexpected ") ? "Text needs double quotes here." : message);
}
