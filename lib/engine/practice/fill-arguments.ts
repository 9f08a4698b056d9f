import { numberOf } from "../json/parse";
import { asArray, asObject, asText, type Json, type JsonObject, stringifyJson } from "../json/value";
import { concrete, mainType, patternSample, sampleValue } from "../schema/sample";
import { findMentions, type Mention, shapeOf } from "./mentions";
import { splitWords, termsOf } from "./vocabulary";

type Field = { name: string; schema: JsonObject; required: boolean };

/** Values by field name from earlier calls and results, for a message such as "cancel it". */
export type Memory = ReadonlyMap<string, Json>;

const MAX_CALLS = 8;

/** The kind of mention that a field's name or format asks for. */
const KIND_HINTS: [RegExp, Mention["kind"][]][] = [
  [/\b(email|recipient)\b/, ["email"]],
  [/\b(url|uri|link)\b/, ["url"]],
  [/\bdate\b/, ["date"]],
  [/\b(path|file|filename|directory)\b/, ["path"]],
  [/\b(id|ids|sku|code|number|key|ref)\b/, ["code", "number"]],
  [
    /\b(city|cities|location|country|place|origin|destination|name|symbol|ticker|currency)\b/,
    ["name", "quote"],
  ],
];
const FREE_TEXT =
  /\b(query|text|message|content|body|prompt|question|reason|note|title|description|search|keywords?|expression|q)\b/;

/** The arguments of each call that the message asks for: several, where it lists several values for one field. */
export function fillArguments(parameters: JsonObject, message: string, memory: Memory): JsonObject[] {
  const filler = new Filler(parameters, message, memory);
  const first = filler.object(concrete(parameters, parameters), 0);
  return [first, ...filler.leftovers().map((change) => ({ ...first, ...change }))].slice(0, MAX_CALLS);
}

class Filler {
  private readonly unused: Mention[];
  private readonly terms: Set<string>;
  private readonly taken: { field: Field; mention: Mention }[] = [];

  constructor(
    private readonly root: JsonObject,
    private readonly message: string,
    private readonly memory: Memory,
  ) {
    this.unused = findMentions(message);
    this.terms = termsOf(message);
  }

  object(schema: JsonObject, depth: number): JsonObject {
    const required = asArray(schema.required);
    const fields = Object.entries(asObject(schema.properties)).map(([name, value]) => ({
      name,
      schema: concrete(value, this.root),
      required: required.includes(name),
    }));
    // Fields with a clear claim choose first, so that a vague one does not take their value.
    const claimed = fields.map((field) => this.stated(field, depth));
    const values = fields.map(
      (field, i) =>
        [field.name, claimed[i] ?? (field.required ? this.guessed(field, depth) : undefined)] as const,
    );
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  /** Further values like one that a required field took, when a comma or "and" leads to them. */
  leftovers(): JsonObject[] {
    const isListed = (mention: Mention): boolean =>
      /(,|&|\b(and|or|vs))(\s+\S+){0,4}\s*$/i.test(this.message.slice(0, mention.at));
    return this.unused.filter(isListed).flatMap((mention) => {
      const like = this.taken.findLast(
        ({ field, mention: other }) => field.required && other.kind === mention.kind,
      );
      return like ? [{ [like.field.name]: valueFrom(mention, like.field.schema) }] : [];
    });
  }

  private stated(field: Field, depth: number): Json | undefined {
    const { schema, name } = field;
    const type = mainType(schema);
    const isNamed = [...termsOf(name)].some((term) => this.terms.has(term));
    if (schema.enum)
      return asArray(schema.enum).find((option) => this.says(asText(option) || stringifyJson(option)));
    if (type === "boolean")
      return this.says(name) ? !/\b(no|not|without|false)\b|n't/i.test(this.message) : undefined;
    if (type === "array") return field.required || isNamed ? this.list(field) : undefined;
    if (type === "object") return undefined;
    const label = splitWords(name).join("[ _-]?");
    const labelled = (mention: Mention): boolean =>
      new RegExp(`\\b${label}\\s*(is|of|:|=)?\\s*["'$]?$`, "i").test(this.message.slice(0, mention.at)) ||
      (mention.kind === "number" && new RegExp(`^\\S+ ${label}`, "i").test(this.message.slice(mention.at)));
    if (type !== "string")
      return this.take(
        field,
        depth,
        (mention) => mention.kind === "number" && label !== "" && labelled(mention),
      );
    return (
      (label ? this.take(field, depth, labelled) : undefined) ??
      this.take(field, depth, fitsText(field, field.required || isNamed))
    );
  }

  private guessed(field: Field, depth: number): Json {
    const { schema, name } = field;
    const type = mainType(schema);
    if (type === "object" && depth < 2) return this.object(schema, depth + 1);
    const isOpen = !schema.enum && schema.const === undefined && !schema.pattern && !schema.format;
    const isNumber = type === "number" || type === "integer";
    const isText = type === "string" && isOpen;
    const prose =
      isText && FREE_TEXT.test(wordsOf(name))
        ? (this.take(field, 1, ({ kind }) => kind === "quote") ?? this.prose())
        : undefined;
    const mentioned = (): Json | undefined =>
      this.take(field, depth, ({ kind, text }) =>
        isNumber
          ? isOpen && kind === "number" && (type === "number" || !text.includes("."))
          : isText && kind !== "number",
      );
    const place = isText
      ? /\b(?:in|for|of|at|to|about) (?:the )?([\p{L} -]+?)[\s.!?]*$/iu.exec(this.message.slice(-100))?.[1]
      : undefined;
    return (
      prose ??
      (isNumber ? mentioned() : undefined) ??
      this.memory.get(name) ??
      mentioned() ??
      place ??
      sampleValue(schema, this.root, name)
    );
  }

  private list({ name, schema }: Field): Json[] | undefined {
    const item = { name, schema: concrete(schema.items, this.root), required: true };
    const values: Json[] = asArray(item.schema.enum).filter((option) => this.says(asText(option)));
    const type = mainType(item.schema);
    const kind = this.unused.find((mention) =>
      type === "string"
        ? mention.kind !== "number"
        : /number|integer/.test(type) && mention.kind === "number",
    )?.kind;
    for (const mention of item.schema.enum ? [] : this.unused.filter((other) => other.kind === kind)) {
      values.push(this.take(item, 1, (other) => other === mention) ?? null);
    }
    return values.length > 0 ? values : undefined;
  }

  private take(field: Field, depth: number, fits: (mention: Mention) => boolean): Json | undefined {
    const index = this.unused.findIndex(fits);
    const [mention] = index < 0 ? [] : this.unused.splice(index, 1);
    if (mention && depth === 0) this.taken.push({ field, mention });
    return mention && valueFrom(mention, field.schema);
  }

  private says(phrase: string): boolean {
    const spaced = (text: string): string =>
      ` ${text
        .toLowerCase()
        .replace(/[^\p{L}\d]+/gu, " ")
        .trim()} `;
    return spaced(phrase).trim() !== "" && spaced(this.message).includes(spaced(phrase));
  }

  /** What follows "because", "for" or the like, or else the whole message. */
  private prose(): string {
    return (/\b(?:because|saying|about|for|:)\s+(.+)/is.exec(this.message)?.[1] ?? this.message)
      .replace(/[.!?]$/, "")
      .trim();
  }
}

const wordsOf = (name: string): string => splitWords(name).join(" ");

/** A mention shaped like the field's own example, or else of the kind that its name suggests. */
function fitsText({ name, schema }: Field, mayGuess: boolean): (mention: Mention) => boolean {
  const examples = [patternSample(asText(schema.pattern)), ...asArray(schema.examples).map(asText)];
  const described = findMentions(asText(schema.description).slice(0, 500)).filter(
    ({ kind }) => kind === "code" || kind === "date",
  );
  const shapes = [...examples, ...described.map(({ text }) => text)]
    .map((text) => shapeOf(text ?? ""))
    .filter((shape) => shape.length > 1);
  const kinds =
    KIND_HINTS.find(([hint]) => hint.test(wordsOf(`${asText(schema.format)} ${name}`)))?.[1] ?? [];
  return ({ kind, text }) =>
    shapes.includes(shapeOf(text)) || (mayGuess && !schema.pattern && kinds.includes(kind));
}

const valueFrom = ({ text }: Mention, schema: JsonObject): Json =>
  mainType(schema) === "string" ? text : numberOf(text.replaceAll(",", "").replace(/(?<=^-?)0+(?=\d)/, ""));
