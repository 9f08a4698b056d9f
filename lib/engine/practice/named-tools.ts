import type { JsonObject } from "../json/value";

const NAME = /[\p{L}\p{N}_]+(?:[.:/-][\p{L}\p{N}_]+)*/gu;
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;
const BEFORE_A_NAME = /(?:`|\b(?:call|use|run|invoke|tool|function) ["']?)$/i;
const AFTER_A_NAME = /^(?:\(|["']? (?:tool|function)\b)/i;
const RULING_OUT =
  /(?:\b(?:no|not|never|nor|without|instead of|rather than)|n['’]t) (?:(?:call|us|run+|invok)(?:e|ing)? )?(?:the )?["'`]?$/i;
const ONLY_ASKING = /^(?:\W|\b(?:please|call|use|run|invoke|the|tools?)\b)*$/i;

type Tools = Map<string, JsonObject>;
type Mention = { tool: JsonObject; start: number; end: number };

const leadUpTo = (text: string, start: number): string => text.slice(Math.max(0, start - 40), start);

/** A name that is also a word, such as "mean", must be used as a name. */
function mentionsIn(text: string, tools: Tools): Mention[] {
  return [...text.matchAll(NAME)].flatMap(({ 0: name, index: start }) => {
    const tool = tools.get(name);
    if (!tool) return [];
    const end = start + name.length;
    const isMeant =
      !PLAIN_WORD.test(name) ||
      BEFORE_A_NAME.test(leadUpTo(text, start)) ||
      AFTER_A_NAME.test(text.slice(end));
    return isMeant ? [{ tool, start, end }] : [];
  });
}

/** The tools that a text names only to forbid them. */
export const ruledOut = (text: string, tools: Tools): JsonObject[] =>
  mentionsIn(text, tools).flatMap(({ tool, start }) =>
    RULING_OUT.test(leadUpTo(text, start)) ? [tool] : [],
  );

/** The tools whose names a text spells out, each with its words. The last comma between two names parts them. */
export function namedTools(text: string, tools: Tools): { tool: JsonObject; text: string }[] {
  const found = mentionsIn(text, tools);
  const cuts = found.map(({ end }, index) => {
    const next = found[index + 1]?.start;
    const comma = next === undefined ? -1 : text.lastIndexOf(",", next);
    return comma >= end ? comma : (next ?? text.length);
  });
  // The name is left out, or it would be taken for an id to pass.
  const words = found.map(
    ({ start, end }, index) =>
      text.slice(cuts[index - 1] ?? 0, start).replace(/["'`]$/, "") +
      text.slice(end, cuts[index]).replace(/^["'`]/, ""),
  );
  // "Call get_weather, get_time for Oslo" is about Oslo both times.
  const shared = words.at(-1) ?? "";
  return found.map(({ tool }, index) => {
    const own = words[index] ?? "";
    return { tool, text: ONLY_ASKING.test(own) ? shared : own };
  });
}
