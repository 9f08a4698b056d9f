import { asArray, asObject, asText, type JsonObject } from "../json/value";
import { shapesOf } from "./fit";
import { findMentions, shapeOf } from "./mentions";
import { namedTools, ruledOut } from "./named-tools";
import { ACTIONS, asksFor, termsOf } from "./vocabulary";

/** A part of the message and the tool that it asks for. A later stage waits for the results of earlier ones. */
export type Intent = { tool: JsonObject; text: string; stage: number };

type Profile = { tool: JsonObject; weights: Map<string, number>; name: string[]; action?: string };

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
    for (const shape of shapesOf(asObject(value))) if (shape.length > 1) weights.set(shape, 2);
  }
  weigh(asText(tool.description), 1);
  weigh(asText(tool.name), 3);
  const name = [...termsOf(asText(tool.name))];
  return { tool, weights, name, action: name.find((term) => ACTIONS.has(term)) };
}

/** A message's terms. An address or a path counts as its kind, not as its words, and an id by its shape too. */
function askedTerms(text: string): Set<string> {
  const mentions = findMentions(text);
  const literals = mentions.filter(({ kind }) => ["url", "path", "email"].includes(kind));
  const terms = termsOf(literals.reduce((rest, literal) => rest.replace(literal.text, literal.kind), text));
  for (const mention of mentions) if (mention.kind === "code") terms.add(shapeOf(mention.text));
  return terms;
}

/**
 * Picks the tools that the message names, or else by the words that the message shares with each tool's name and
 * descriptions. Rare words count for more.
 */
export function pickTools(tools: JsonObject[], message: string, mustPick: boolean): Intent[] {
  const byName = new Map(tools.toReversed().map((tool) => [asText(tool.name), tool]));
  const forbidden = ruledOut(message, byName).map(({ name }) => asText(name));
  const allowed = tools.filter(({ name }) => !forbidden.includes(asText(name)));
  for (const name of forbidden) byName.delete(name);
  const profiles = (allowed.length === 0 && mustPick ? tools : allowed).map(profile);
  const best = (text: string): { tool?: JsonObject; score: number } => {
    const terms = askedTerms(text);
    const rarity = [...terms].map(
      (term) =>
        [term, 1 / Math.sqrt(profiles.filter(({ weights }) => weights.has(term)).length || 1)] as const,
    );
    const scored = profiles.map(({ tool, weights, name, action }) => {
      const shared = rarity.reduce((sum, [term, factor]) => sum + factor * (weights.get(term) ?? 0), 0);
      // A name that the message covers beats a long description that happens to share words.
      const covered = name.filter((term) => terms.has(term)).length / (name.length || 1);
      const score = shared + 2 * covered ** 2;
      return { tool, score: action && !asksFor(action, terms) ? score / 100 : score };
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
    const last = intents.at(-1);
    const isLater = /then/i.test(joint) || /^then\b/i.test(clause);
    const stage = (last?.stage ?? 0) + Number(isLater);
    const named = namedTools(clause, byName);
    for (const [index, { tool, text }] of named.entries()) {
      const previous = intents.at(-1);
      // "…Use get_weather for that" names the tool of a request that was already made.
      if (tool === previous?.tool && !(isLater && index === 0)) previous.text += joint + text;
      else intents.push({ tool, text: previous ? text : unclaimed + joint + text, stage });
    }
    if (named.length > 0) continue;
    const { tool, score } = best(clause);
    // A clause that only adds detail, as "and Oslo" does, stays with the one before it.
    const isOwnRequest = last ? score >= 2 * ENOUGH && (tool !== last.tool || isLater) : score >= ENOUGH;
    if (tool && isOwnRequest) intents.push({ tool, text: last ? clause : unclaimed + joint + clause, stage });
    else if (last) last.text += joint + clause;
    else unclaimed += joint + clause;
  }
  if (intents.length > 0) return intents;
  const { tool, score } = best(message);
  return tool && (mustPick || score >= ENOUGH) ? [{ tool, text: message, stage: 0 }] : [];
}
