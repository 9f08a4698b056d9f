import { messageOf } from "../../outcome";
import type { SchemaNode } from "../../schema/walk";
import { moveToDescription, setKeyword } from "../repairs/objects";
import { eachWith, everywhere, type Levels, type Problem, type Rule } from "../rule";

/** A piece of a pattern. Patterns are read here and never run, since one can hang a matcher. */
type Token = { text: string; inClass: boolean };

const TOKEN = /\\[pPu]\{|\\.|\(\?<?[=!]|\(\?<\w{1,99}>|\{\d{1,9}(?:,\d{0,9})?\}|./gs;

function tokensOf(pattern: string): Token[] {
  let inClass = false;
  return (pattern.match(TOKEN) ?? []).map((text) => {
    const token = { text, inClass };
    inClass = inClass ? text !== "]" : text === "[";
    return token;
  });
}

function patternRule(
  id: string,
  levels: Levels,
  check: (tokens: Token[], node: SchemaNode) => Omit<Problem, "path"> | undefined,
): Rule {
  return {
    id,
    levels,
    check: eachWith("pattern", (node) => {
      const problem = typeof node.schema.pattern === "string" && check(tokensOf(node.schema.pattern), node);
      return problem ? { at: ["pattern"], ...problem } : undefined;
    }),
  };
}

const outsideClass = (tokens: Token[], form: RegExp): string | undefined =>
  tokens.find(({ text, inClass }) => !inClass && form.test(text))?.text;

const LOOKAROUND = /^\(\?<?[=!]/;
const NAMED_GROUP = /^\(\?<\w/;
/** Inline flags, groups and possessive repeats that other engines read and JavaScript does not. */
const OTHER_DIALECT = /\(\?[a-zA-Z>#(-]|[*+?}]\+/;
const SHORTHANDS: Record<string, string> = { "\\d": "0-9", "\\w": "A-Za-z0-9_", "\\s": " \\t\\r\\n" };
const isShorthand = (token: Token | undefined): boolean => /^\\[dws]$/i.test(token?.text ?? "");

/** In `[\w-.]` JavaScript takes the hyphen as itself, and Python as a range that makes no sense. */
function isLooseHyphen({ text, inClass }: Token, index: number, tokens: Token[]): boolean {
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  const isFirst = !before?.inClass || (before.text === "^" && !tokens[index - 2]?.inClass);
  const followsRange = tokens[index - 2]?.text === "-" && !isShorthand(before);
  return (
    inClass &&
    text === "-" &&
    !isFirst &&
    !followsRange &&
    after?.text !== "]" &&
    [before, after].some(isShorthand)
  );
}

function spelledOut({ text, inClass }: Token): string | undefined {
  const members = SHORTHANDS[text.toLowerCase()];
  if (!members) return text;
  const isNegated = text !== text.toLowerCase();
  if (inClass) return isNegated ? undefined : members;
  return `[${isNegated ? "^" : ""}${members}]`;
}

export const PATTERN_RULES: Rule[] = [
  patternRule("invalid-pattern", { ...everywhere("warning"), openai: "error" }, (_, { schema }) => {
    const pattern = String(schema.pattern);
    try {
      return void new RegExp(pattern);
    } catch (error) {
      const message = `This is not a regular expression in JSON Schema's dialect: ${messageOf(error).split(": ").at(-1)?.toLowerCase()}.`;
      return { message, levels: OTHER_DIALECT.test(pattern) ? { openai: "warning" } : {} };
    }
  }),
  patternRule("openai-pattern", { openai: "error" }, (tokens, node) => {
    const unknown = tokens.find(({ text }) => /^\\(?:u\{|[ceghijklmopqyCE-MO-RTVXY])/.test(text))?.text;
    const isNamed = ({ text, inClass }: Token): boolean => !inClass && NAMED_GROUP.test(text);
    const fault =
      unknown?.replace("{", "{…}") ??
      (tokens.some(isNamed)
        ? "a group named with (?<…>"
        : tokens.some(isLooseHyphen) && "a range that starts or ends at a class such as \\w");
    if (!fault) return undefined;
    const plain = tokens.map((token, index) =>
      isNamed(token) ? "(" : isLooseHyphen(token, index, tokens) ? "\\-" : token.text,
    );
    return {
      message: `The pattern is compiled by Python's re, which cannot read ${fault}.`,
      repair: unknown ? moveToDescription(node, "pattern") : setKeyword("pattern", plain.join("")),
    };
  }),
  patternRule(
    "pattern-lookaround",
    { "openai-strict": "error", "anthropic-strict": "error" },
    (tokens, node) => {
      const found = outsideClass(tokens, LOOKAROUND);
      if (!found) return undefined;
      return {
        message: `Strict mode has no lookahead or lookbehind, such as ${found}…).`,
        repair: moveToDescription(node, "pattern"),
      };
    },
  ),
  patternRule("anthropic-strict-pattern", { "anthropic-strict": "error" }, (tokens, node) => {
    const refused = outsideClass(tokens, /^\\[1-9kbB]/);
    const large = outsideClass(tokens, /^\{(?:\d+,)?\d{4}/);
    if (!refused && !large) return undefined;
    return {
      message: `Strict mode has no backreferences, word boundaries or large ranges, such as ${refused ?? large}.`,
      repair: moveToDescription(node, "pattern"),
      levels: refused ? {} : { "anthropic-strict": "doubtful" },
    };
  }),
  patternRule("llama-pattern-anchors", { "llama.cpp": "doubtful" }, (tokens, { schema }) => {
    const [starts, ends] = [tokens[0]?.text === "^", tokens.at(-1)?.text === "$"];
    if (starts && ends) return undefined;
    const isSimple = !outsideClass(tokens.slice(Number(starts), ends ? -1 : undefined), /^[|^$]$/);
    const repair = {
      ...setKeyword("pattern", `${starts ? "" : "^.*"}${schema.pattern}${ends ? "" : ".*$"}`),
      changesMeaning: "The text around the match can no longer hold a line break.",
    };
    return {
      message: "A grammar needs a pattern that starts with ^ and ends with $.",
      repair: isSimple ? repair : undefined,
    };
  }),
  patternRule("llama-pattern-escape", { "llama.cpp": "doubtful" }, (tokens) => {
    const found = tokens.find(isShorthand);
    if (!found) return undefined;
    const pieces = tokens.map((token, index) =>
      isLooseHyphen(token, index, tokens) ? "\\-" : spelledOut(token),
    );
    const repair = {
      ...setKeyword("pattern", pieces.join("")),
      ...(tokens.some(({ text }) => /^\\s$/i.test(text)) && {
        changesMeaning: "Only spaces, tabs and line breaks now count as white space.",
      }),
    };
    return {
      message: `${found.text} has broken the grammar in some builds.`,
      repair: pieces.includes(undefined) ? undefined : repair,
    };
  }),
];
