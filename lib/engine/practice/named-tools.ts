import type { JsonObject } from "../json/value";

const NAME = /[\p{L}\p{N}_]+(?:[.:/-][\p{L}\p{N}_]+)*/gu;
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;
const BEFORE_A_NAME = /(?:`|\b(?:call|use|run|invoke|tool|function) ["']?)$/i;
const AFTER_A_NAME = /^(?:\(|["']? (?:tool|function)\b)/i;

/**
 * The tools whose names a text spells out, each with the words around its name. A name that is also a word,
 * such as "mean", must be used as a name.
 */
export function namedTools(
  text: string,
  tools: Map<string, JsonObject>,
): { tool: JsonObject; text: string }[] {
  const found = [...text.matchAll(NAME)].flatMap(({ 0: name, index: start }) => {
    const tool = tools.get(name);
    if (!tool) return [];
    const end = start + name.length;
    const isMeant =
      !PLAIN_WORD.test(name) ||
      BEFORE_A_NAME.test(text.slice(0, start)) ||
      AFTER_A_NAME.test(text.slice(end));
    return isMeant ? [{ tool, start, end }] : [];
  });
  // The name is left out, or it would be taken for an id to pass.
  return found.map(({ tool, start, end }, index) => ({
    tool,
    text:
      (index === 0 ? text.slice(0, start).replace(/["'`]$/, "") : "") +
      text.slice(end, found[index + 1]?.start).replace(/^["'`]/, ""),
  }));
}
