import { FIXED_TIME } from "../sandbox/prelude";
import { isFiller, splitWords } from "./vocabulary";

/** A value that a message spells out, with the words around it, nearest first. */
export type Mention = {
  kind: (typeof PATTERNS)[number][0];
  text: string;
  at: number;
  end: number;
  before: string[];
  after: string[];
};

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;

// In order of precedence: a later pattern never takes text from an earlier one.
const PATTERNS = [
  ["list", /\[[^[\]]*\]|\(-?[\d.]+(?:, ?-?[\d.]+)+\)/gu],
  ["quote", /"[^"]+"|“[^”]+”|`[^`]+`|(?<!\w)'(?:[^']|(?<=\w)'(?=\w))+'(?!\w)/gu],
  ["url", /https?:\/\/\S*[^\s.,;!?)]/gu],
  ["email", /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/gu],
  [
    "date",
    new RegExp(
      String.raw`\b(?:\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?|(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})\b(?:,? \d{4})?|today|tomorrow|yesterday)`,
      "giu",
    ),
  ],
  ["time", /\b\d\d?(?::\d\d(?: ?[ap]m\b)?| ?[ap]m\b)/giu],
  ["glob", /(?<!\S)[\w/*]*\*\.\w+/gu],
  ["path", /(?<![\w./~-])(?:[\w./~-]*\w\.[a-z]{2,5}\b|(?:[.~]|[a-zA-Z][\w-]+)?\/[\w./-]*\w)/gu],
  [
    "number",
    new RegExp(
      String.raw`(?<![\w.^-])(?:-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e-?\d+)?(?=[a-zA-Z]{0,3}(?![\w-])|-[a-z])|(?:${NUMBER_WORDS.slice(2).join("|")})\b)`,
      "gu",
    ),
  ],
  ["code", /(?<![\w^-])(?:#[\w-]+|(?=[\w-]*[\d_])\w+(?:-\w+)*)/gu],
  ["name", /(?<![\p{L}\d'’])\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*/gu],
  ["words", /(?<![\p{L}\d'’-])\p{L}[\p{L}-]+/gu],
] as const;

/** `isOwn` knows the words that only name the tool or its fields. They are no value. */
export function findMentions(message: string, isOwn: (word: string) => boolean = () => false): Mention[] {
  const found: Omit<Mention, "before" | "after">[] = [];
  let rest = message;
  for (const [kind, pattern] of PATTERNS) {
    rest = rest.replace(pattern, (whole: string, start: number) => {
      const opensSentence = /(^|[.!?])\s*$/.test(message.slice(Math.max(0, start - 3), start));
      const isPlain = kind === "name" || kind === "words";
      // A sentence's first word has its capital anyway.
      const words = whole.split(" ").slice(isPlain && opensSentence ? 1 : 0);
      const isEmpty = isPlain && words.every((word) => isFiller(word) || isOwn(word));
      const text = words.join(" ");
      const [at, end] = [start + whole.length - text.length, start + whole.length];
      const last = found.at(-1);
      if (isEmpty) return " ".repeat(whole.length);
      if (kind === "words" && last?.kind === kind && message.slice(last.end, at) === " ")
        Object.assign(last, { text: `${last.text} ${text}`, end });
      else found.push({ kind, text: kind === "quote" ? text.slice(1, -1) : text, at, end });
      return " ".repeat(whole.length);
    });
  }
  return found
    .sort((a, b) => a.at - b.at)
    .map((mention) => ({
      ...mention,
      before: splitWords(
        message
          .slice(Math.max(0, mention.at - 60), mention.at)
          .split(/[,;\d]/)
          .at(-1) ?? "",
      ).reverse(),
      after: splitWords(message.slice(mention.end, mention.end + 40).split(/[,;.?!\d]| and /)[0] ?? ""),
    }));
}

/** ORD-987321 and ORD-000000 have one shape. */
export const shapeOf = (text: string): string => text.replace(/\p{L}+/gu, "A").replace(/\d+/g, "9");

/** A number mention as JSON spells it. */
export const digitsOf = (text: string): string =>
  NUMBER_WORDS.includes(text)
    ? String(NUMBER_WORDS.indexOf(text))
    : text.replaceAll(",", "").replace(/(?<=^-?)0+(?=\d)/, "");

/** A date mention as YYYY-MM-DD, by the handlers' fixed clock. */
export function isoDateOf(text: string): string {
  if (/^\d{4}-/.test(text)) return text;
  const date = new Date(FIXED_TIME);
  const offset = ["yesterday", "today", "tomorrow"].indexOf(text.toLowerCase());
  const [day = 1, year = date.getUTCFullYear()] = text.match(/\d+/g)?.map(Number) ?? [];
  if (offset >= 0) date.setUTCDate(date.getUTCDate() + offset - 1);
  else
    date.setUTCFullYear(
      year,
      MONTHS.findIndex((month) => text.toLowerCase().includes(month)),
      day,
    );
  return date.toISOString().slice(0, 10);
}
