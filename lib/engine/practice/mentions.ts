import { isFiller } from "./vocabulary";

/** A value that a message spells out. */
export type Mention = { kind: (typeof PATTERNS)[number][0]; text: string; at: number };

// In order of precedence: a later pattern never takes text from an earlier one.
const PATTERNS = [
  ["quote", /"([^"]+)"|“([^”]+)”|`([^`]+)`|(?<!\w)'([^']+)'(?!\w)/gu],
  ["url", /https?:\/\/\S*[^\s.,;!?)]/gu],
  ["email", /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/gu],
  ["date", /\b\d{4}-\d\d-\d\d(?:T[\d:]+Z?)?/gu],
  ["path", /(?<![\w./~-])(?:[\w./~-]*\w\.[a-z]{2,5}\b|[.~]?\/[\w./-]*\w)/gu],
  ["number", /(?<![\w.-])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\w-])/gu],
  ["code", /(?<![\w-])(?=[\w-]*[\d_])\w+(?:-\w+)*/gu],
  ["name", /(?<![\p{L}\d'’])\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)*/gu],
] as const;

export function findMentions(message: string): Mention[] {
  const mentions: Mention[] = [];
  let rest = message;
  for (const [kind, pattern] of PATTERNS) {
    rest = rest.replace(pattern, (whole: string, ...groups: unknown[]) => {
      const at = groups.find((group) => typeof group === "number") ?? 0;
      const quoted = kind === "quote" ? groups.find((group) => typeof group === "string") : undefined;
      const text = kind === "name" ? nameWithin(whole, message.slice(0, at)) : (quoted ?? whole);
      if (text) mentions.push({ kind, text, at });
      return " ".repeat(whole.length);
    });
  }
  return mentions.sort((a, b) => a.at - b.at);
}

/** A sentence's first word has its capital anyway. */
function nameWithin(words: string, before: string): string {
  const opensSentence = /(^|[.!?])$/.test(before.trimEnd());
  return words
    .split(" ")
    .slice(opensSentence ? 1 : 0)
    .filter((word) => !isFiller(word))
    .join(" ");
}

/** ORD-987321 and ORD-000000 have one shape. */
export const shapeOf = (text: string): string => text.replace(/\p{L}+/gu, "A").replace(/\d+/g, "9");
