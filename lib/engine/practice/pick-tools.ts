import { asArray, asObject, asText, type JsonObject } from "../json/value";
import { ACTIONS, termsOf } from "./vocabulary";

/** A part of the message and the tool that it asks for. A later stage waits for the results of earlier ones. */
export type Intent = { tool: JsonObject; text: string; stage: number };

type Profile = { tool: JsonObject; weights: Map<string, number>; action?: string };

const CLAUSE_BREAK =
  /((?<=[.!?;])\s+|,?\s+(?:and then|and also|and|then|also)\s+)(?=(?:[^"]*"[^"]*")*[^"]*$)/i;
const ENOUGH = 1;

function profile(tool: JsonObject): Profile {
  const weights = new Map<string, number>();
  const weigh = (text: string, weight: number): void => {
    for (const term of termsOf(text)) weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  };
  for (const [name, value] of Object.entries(asObject(asObject(tool.parameters).properties))) {
    const { description, enum: options } = asObject(value);
    weigh([name, asText(description), ...asArray(options).map(asText)].join(" "), 0.5);
  }
  weigh(asText(tool.description), 1);
  weigh(asText(tool.name), 3);
  return { tool, weights, action: [...termsOf(asText(tool.name))].find((term) => ACTIONS.has(term)) };
}

/** Picks by the words that the message shares with each tool's name and descriptions. Rare words count for more. */
export function pickTools(tools: JsonObject[], message: string, mustPick: boolean): Intent[] {
  const profiles = tools.map(profile);
  const best = (text: string): { tool?: JsonObject; score: number } => {
    const terms = termsOf(text);
    const rarity = [...terms].map(
      (term) =>
        [term, 1 / Math.sqrt(profiles.filter(({ weights }) => weights.has(term)).length || 1)] as const,
    );
    const scored = profiles.map(({ tool, weights, action }) => {
      const shared = rarity.reduce((sum, [term, factor]) => sum + factor * (weights.get(term) ?? 0), 0);
      return { tool, score: action && !terms.has(action) ? shared / 100 : shared };
    });
    return scored.reduce<{ tool?: JsonObject; score: number }>(
      (top, next) => (next.score > top.score ? next : top),
      { score: -1 },
    );
  };

  const intents: Intent[] = [];
  const [opening = "", ...rest] = message.split(CLAUSE_BREAK);
  const clauses = [
    ["", opening],
    ...rest.flatMap((joint, i) => (i % 2 === 0 ? [[joint, rest[i + 1] ?? ""]] : [])),
  ];
  let unclaimed = "";
  for (const [joint = "", clause = ""] of clauses) {
    const { tool, score } = best(clause);
    const last = intents.at(-1);
    const isLater = /then/i.test(joint) || /^then\b/i.test(clause);
    // A clause that only adds detail, as "and Oslo" does, stays with the one before it.
    const isOwnRequest = last ? score >= 2 * ENOUGH && (tool !== last.tool || isLater) : score >= ENOUGH;
    if (tool && isOwnRequest)
      intents.push({
        tool,
        text: last ? clause : unclaimed + joint + clause,
        stage: (last?.stage ?? 0) + Number(isLater),
      });
    else if (last) last.text += joint + clause;
    else unclaimed += joint + clause;
  }
  const { tool, score } = best(message);
  return intents.length === 0 && tool && (mustPick || score >= ENOUGH)
    ? [{ tool, text: message, stage: 0 }]
    : intents;
}
