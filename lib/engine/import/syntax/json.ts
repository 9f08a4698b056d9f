import { createScanner, visit } from "jsonc-parser";
import { numberOf, offsetPastDepth, parseJson } from "../../json/parse";
import {
  CUT_OFF,
  type Entry,
  type Found,
  type Literal,
  MAX_TEXT_DEPTH,
  TOO_DEEP,
  Unreadable,
} from "../literal";
import { fromPieces, type Reading, type Source, spanIn } from "./source";

/** JSON, with or without comments and trailing commas, and any number of values in a row. */
export function readJson(source: Source): Reading {
  const strict = parseJson(source.text, MAX_TEXT_DEPTH);
  if (strict.ok)
    return { syntax: "JSON", documents: [{ value: strict.value, node: treeOf(source) }], notes: [] };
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
  if (parsed.ok) return { value: parsed.value, node: treeOf(source) };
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

/** The places in a text that is known to be JSON. */
function treeOf(source: Source): Literal {
  const root: Literal[] = [];
  const open: Literal[] = [];
  let key: Omit<Entry, "node"> = { key: "", keySpan: { offset: 0, length: 0 } };
  const add = (node: Literal): void => {
    const parent = open.at(-1);
    if (parent?.kind === "object") parent.entries.push({ key: key.key, keySpan: key.keySpan, node });
    else (parent?.kind === "array" ? parent.items : root).push(node);
    if (node.kind !== "scalar") open.push(node);
  };
  const close = (at: number): void => {
    const node = open.pop() as Literal;
    node.length = source.origin(at) + 1 - node.offset;
  };
  visit(source.text, {
    onObjectBegin: (at) => add({ kind: "object", entries: [], offset: source.origin(at), length: 0 }),
    onArrayBegin: (at) => add({ kind: "array", items: [], offset: source.origin(at), length: 0 }),
    onObjectEnd: close,
    onArrayEnd: close,
    onObjectProperty: (name, at, size) => {
      key = { key: name, keySpan: spanIn(source, at, at + size) };
    },
    onLiteralValue: (literal, at, size) => {
      const value = typeof literal === "number" ? numberOf(source.text.slice(at, at + size)) : literal;
      const { offset, length } = spanIn(source, at, at + size);
      add({ kind: "scalar", value, offset, length });
    },
  });
  return root[0] as Literal;
}
