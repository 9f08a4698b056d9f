import { type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { MAX_DEPTH } from "../limits";
import { fail, type Outcome, ok } from "../outcome";
import { offsetPastDepth } from "./scan";
import { ExactNumber, type Json, stringifyJson } from "./value";

/** A fault at a place in a text. Lines and columns count from 1. */
export type TextFault = { message: string; offset: number; length: number; line: number; column: number };

export function faultAt(text: string, offset: number, length: number, message: string): TextFault {
  const lines = text.slice(0, offset).split("\n");
  return { message, offset, length, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

export const describeFault = ({ message, line, column }: TextFault): string =>
  `line ${line}, column ${column}: ${message}`;

/** Strict JSON that rounds no number and says where it breaks. */
export function parseJson(
  text: string,
  maxDepth: number = MAX_DEPTH,
  envelope = 0,
): Outcome<Json, TextFault> {
  const tooDeep = offsetPastDepth(text, maxDepth + envelope);
  if (tooDeep >= 0)
    return fail(faultAt(text, tooDeep, 1, `Nested deeper than the limit of ${maxDepth} levels.`));
  try {
    return ok(parseExactly(text));
  } catch {
    return fail(firstSyntaxFault(text));
  }
}

/** JSON.parse, but rounding no number. */
export function parseExactly(text: string): Json {
  const rounded = JSON.parse(text);
  if (!mayRound(text)) return rounded;
  // Of each open list its items so far, and of each open object its keys and values by turns.
  const open: Json[][] = [[]];
  const add = (member: Json): void => void open.at(-1)?.push(member);
  const begin = (): void => void open.push([]);
  visit(text, {
    onArrayBegin: begin,
    onObjectBegin: begin,
    onObjectProperty: add,
    onLiteralValue: (value, at, length) =>
      add(typeof value === "number" ? numberOf(text.slice(at, at + length)) : value),
    onArrayEnd: () => add(open.pop() ?? []),
    onObjectEnd() {
      const members = open.pop() ?? [];
      // fromEntries keeps a key named __proto__ as data.
      add(
        Object.fromEntries(members.flatMap((key, index) => (index % 2 ? [] : [[key, members[index + 1]]]))),
      );
    },
  });
  return open[0]?.[0] ?? null;
}

/** The value, or undefined where the text is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  const parsed = parseJson(text);
  return parsed.ok ? parsed.value : undefined;
}

/** JSON text without its spacing. Any other text stays as it is. */
export function compactJson(text: string): string {
  const value = tryParseJson(text);
  return value === undefined ? text : stringifyJson(value);
}

/** False only for a text whose numbers all fit a double. */
export const mayRound = (text: string): boolean => /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE])/.test(text);

/** A number literal as a value: a plain number wherever that loses nothing. */
export function numberOf(literal: string): number | ExactNumber {
  const digits = (text: string): string =>
    text
      .replace(/e.*/i, "")
      .replace(/\D/g, "")
      .replace(/^0+|(?<!0)0+$/g, "");
  const value = Number(literal);
  const holdsIt = Number.isSafeInteger(value) || (Number.isFinite(value) && !/^-?\d+$/.test(literal));
  return holdsIt && digits(String(value)) === digits(literal) ? value : new ExactNumber(literal);
}

const SYNTAX_MESSAGES: Record<string, string> = {
  PropertyNameExpected: "Expected a property name in double quotes.",
  ValueExpected: "Expected a value.",
  ColonExpected: "Expected a colon after the property name.",
  CommaExpected: "Expected a comma before this.",
  CloseBraceExpected: "Expected a closing }.",
  CloseBracketExpected: "Expected a closing ].",
  EndOfFileExpected: "There is more text after the JSON ends.",
  InvalidCommentToken: "JSON has no comments.",
  UnexpectedEndOfString: "This string has no closing quote.",
  InvalidEscapeCharacter: "This string has an unknown escape. Write a backslash as \\\\.",
  InvalidUnicode: "\\u needs four hexadecimal digits.",
  InvalidCharacter: "This string holds a control character. Write a tab as \\t.",
  InvalidNumberFormat: "This number is malformed.",
  UnexpectedEndOfNumber: "This number is unfinished.",
};

function firstSyntaxFault(text: string): TextFault {
  let first: ParseError = { error: 1, offset: 0, length: 1 };
  const found = new Error("first fault found");
  const onError = (error: ParseError["error"], offset: number, length: number): never => {
    first = { error, offset, length };
    throw found;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (thrown) {
    if (thrown !== found) throw thrown;
  }
  const { offset, length } = first;
  const token = text.slice(offset, offset + Math.min(length, 30));
  const before = text.slice(0, offset).trimEnd();
  if (/^[}\]]/.test(token) && before.endsWith(",")) {
    return faultAt(text, before.length - 1, 1, "JSON allows no comma after the last item.");
  }
  return faultAt(
    text,
    offset,
    length,
    SYNTAX_MESSAGES[printParseErrorCode(first.error)] ?? unexpected(token),
  );
}

function unexpected(token: string): string {
  if (/^[“”‘’]/.test(token)) return 'JSON needs straight double quotes ("), not curly ones.';
  if (token.startsWith("'")) return 'JSON needs double quotes ("), not single ones.';
  if (/^(True|False|None)$/.test(token)) return `${token} is Python. JSON has true, false and null.`;
  if (/^\s/.test(token)) return "This is an invisible or non-breaking space, which JSON does not allow.";
  return `Unexpected ${token}. Text needs double quotes.`;
}
