// How well a value in the message suits a field.
import { numberOf } from "../json/parse";
import { asArray, asNumber, asText, type Json, type JsonObject } from "../json/value";
import { mainType, patternSample } from "../schema/sample";
import { digitsOf, isoDateOf, type Mention, shapeOf } from "./mentions";
import { splitWords, termsOf } from "./vocabulary";

/** A score from which a value is plainly meant for the field, so that even an optional one takes it. */
export const CLEAR = 3;

/** The kinds of value that a field's name or format asks for. The first hint that matches counts. */
const KIND_HINTS: [RegExp, Mention["kind"][]][] = [
  [/\b(email|recipient)\b/, ["email"]],
  [/\b(url|uri|link)\b/, ["url"]],
  [/\b(date|day)\b/, ["date"]],
  [/\btime$/, ["time", "date"]],
  [/\b(pattern|glob)s?\b/, ["glob"]],
  [/\b(path|file|filename|directory|folder|timezone)\b/, ["path"]],
  [/\b(id|ids|sku|code|number|key|ref)\b/, ["code", "number"]],
  [
    /\b(city|cities|location|country|place|origin|destination|name|symbol|ticker|currency)\b/,
    ["name", "quote"],
  ],
];

/** The word that leads to a field's value, as "from" does to an origin. */
const LEAD_HINTS: [RegExp, RegExp][] = [
  [/\b(from|source|origin|start|departure|base|lower|min)\b/, /^(from|between)$/],
  [/\b(to|target|destination|end|arrival|upper|max|recipient)\b/, /^(to|into|until|within)$/],
  [/\b(city|cities|location|country|place|region|timezone)\b/, /^(in|near|around)$/],
  [/\b(name|title|path)\b/, /^(called|named|titled)$/],
  [/\b(limit|count|top)\b/, /^(top|last|first)$/],
];
const LINKS = new Set("of is are as to the a an".split(" "));

/** What each kind is worth to a text field that says nothing more. */
const PLAIN_WORTH: Partial<Record<Mention["kind"], number>> = { quote: 1.5, name: 1, code: 1, words: 0.3 };

const isNumeric = (schema: JsonObject): boolean => /number|integer/.test(mainType(schema));

/** The shapes of the values that a field's pattern, examples and description show. */
export function shapesOf(schema: JsonObject): string[] {
  const codes = asText(schema.description).match(/\b[A-Za-z]{1,20}[-_]?\d[\w-]*/g) ?? [];
  const samples = [patternSample(asText(schema.pattern)), ...asArray(schema.examples), ...codes];
  return samples.map((sample) => shapeOf(asText(sample))).filter(Boolean);
}

/** Scores mentions for one field. Zero means that the field cannot hold it. */
export function fitFor(name: string, schema: JsonObject): (mention: Mention) => number {
  const words = splitWords(`${asText(schema.format)} ${name}`).join(" ");
  const description = asText(schema.description).slice(0, 500);
  const [own, described] = [termsOf(name), termsOf(description)];
  const kinds = KIND_HINTS.find(([hint]) => hint.test(words))?.[1];
  const leads = LEAD_HINTS.filter(([hint]) => hint.test(words)).map(([, lead]) => lead);
  const shapes = shapesOf(schema);
  const naming = (word = ""): number => {
    const [term = ""] = termsOf(word);
    return own.has(term) ? 1 : described.has(term) ? 0.3 : 0;
  };

  return (mention) => {
    const { kind, text, before, after } = mention;
    if (!canHold(schema, mention)) return 0;
    const [nearest, second, third] = before.filter((word) => !LINKS.has(word));
    const lead = before.find((word) => word !== "the") ?? "";
    const context =
      3.5 * naming(nearest) +
      naming(second) +
      0.5 * naming(third) +
      (kind === "number" ? 4 : 2) * naming(after[0]) +
      (kind === "number" ? 2 : 0) * naming(after[1]) +
      (leads.some((pattern) => pattern.test(lead)) ? 2 : 0);
    // "two cities" more often counts what follows than gives a value.
    if (kind === "number" && !/\d/.test(text))
      return isNumeric(schema) ? (context < CLEAR ? 0.1 : context) : 0;
    if (isNumeric(schema)) return 0.5 + context;
    const shape = shapeOf(text);
    if (shape.length > 1 && shapes.includes(shape)) return 6 + context;
    if (schema.pattern && !shapes.includes(shape)) return 0;
    const isAskedFor = kinds?.includes(kind);
    if (isAskedFor) return (kind in PLAIN_WORTH || kind === "number" ? 2 : CLEAR) + context;
    const isStrict = schema.format || kinds?.[0] === "date";
    if (isStrict || (kind === "number" && context < CLEAR)) return 0;
    // Loose words beside a field's name are often just the sentence going on.
    if (kind === "words") return (/^(in|for|of|at|to|about)$/.test(lead) ? 0.6 : 0.3) + 0.7 * context;
    return (PLAIN_WORTH[kind] ?? 0.7) + context;
  };
}

function canHold(schema: JsonObject, mention: Mention): boolean {
  if (schema.enum || schema.const !== undefined || mention.kind === "list") return false;
  const bound = (keyword: string): number => asNumber(schema[keyword]) ?? Number.NaN;
  if (!isNumeric(schema)) {
    const { length } = [...asText(valueFrom(mention, schema))];
    return mainType(schema) === "string" && !(length < bound("minLength") || length > bound("maxLength"));
  }
  if (mention.kind !== "number") return false;
  const value = Number(digitsOf(mention.text));
  const step = bound("multipleOf") || (mainType(schema) === "integer" ? 1 : 0);
  return !(
    value < bound("minimum") ||
    value > bound("maximum") ||
    value <= bound("exclusiveMinimum") ||
    value >= bound("exclusiveMaximum") ||
    (step >= 1 && value % step !== 0)
  );
}

export function valueFrom({ kind, text }: Mention, schema: JsonObject): Json {
  if (isNumeric(schema)) return numberOf(digitsOf(text));
  if (kind !== "date") return text;
  const date = isoDateOf(text);
  return schema.format === "date-time" && !date.includes("T") ? `${date}T12:00:00Z` : date;
}
