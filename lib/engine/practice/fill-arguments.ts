import {
  asArray,
  asNumber,
  asObject,
  asText,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { concrete, mainType, sampleValue } from "../schema/sample";
import { CLEAR, fitFor, valueFrom } from "./fit";
import { findMentions, type Mention } from "./mentions";
import { splitWords, termsOf } from "./vocabulary";

/** `item` is the schema that a mention must fit: a list's items, or the field's own. */
type Field = { name: string; schema: JsonObject; item: JsonObject; required: boolean };

/** Values by field name from earlier calls and results, for a message such as "cancel it". */
export type Memory = ReadonlyMap<string, Json>;

const MAX_CALLS = 8;
const MAX_MENTIONS = 200;
const FREE_TEXT =
  /\b(query|text|message|content|body|prompt|question|reason|note|title|description|search|keywords?|expression|q)$/;

/** The arguments of each call that the message asks for: several, where it lists several values for one field. */
export function fillArguments(tool: JsonObject, asked: string, memory: Memory): JsonObject[] {
  const root = asObject(tool.parameters);
  const schema = concrete(root, root);
  const names = Object.keys(asObject(schema.properties));
  // People write a repository as owner/repo, and tools take the two apart.
  const message = names.includes("owner")
    ? asked.replace(/(?<!\S)([\w-]+)\/([\w.-]*\w)/, 'owner "$1", repo "$2"')
    : asked;
  const own = termsOf([tool.name, ...names].join(" "));
  const isOwn = (word: string): boolean => [...termsOf(word)].every((term) => own.has(term));
  const filler = new Filler(root, message, memory, findMentions(message, isOwn).slice(0, MAX_MENTIONS));
  const taken = new Map<Field, Mention>();
  const calls = [filler.object(schema, 0, taken)];
  for (let change = filler.another(taken); change && calls.length < MAX_CALLS; change = filler.another(taken))
    calls.push({ ...calls.at(-1), ...change });
  return [...new Map(calls.map((call) => [stringifyJson(call), call])).values()];
}

class Filler {
  private readonly unused: Set<Mention>;

  constructor(
    private readonly root: JsonObject,
    private readonly message: string,
    private readonly memory: Memory,
    mentions: Mention[],
  ) {
    this.unused = new Set(mentions);
  }

  object(parent: JsonObject, depth: number, taken = new Map<Field, Mention>()): JsonObject {
    const fields = Object.entries(asObject(parent.properties)).map(([name, value]): Field => {
      const schema = concrete(value, this.root);
      const item = mainType(schema) === "array" ? concrete(schema.items, this.root) : schema;
      return { name, schema, item, required: asArray(parent.required).includes(name) };
    });
    const values = new Map(fields.map((field) => [field, this.stated(field)]));
    // The best fits choose first, so that a vague field does not take another's value.
    const offers = fields
      .flatMap((field) => {
        const rate = fitFor(field.name, field.item);
        return [...this.unused].map((mention) => ({ field, mention, score: rate(mention) }));
      })
      .filter(({ field, mention, score }) => this.accepts(field, mention, score))
      .sort((a, b) => b.score - a.score);
    for (const { field, mention } of offers) {
      if (values.get(field) !== undefined || !this.unused.delete(mention)) continue;
      const isList = field.item !== field.schema;
      values.set(field, isList ? this.listFrom(mention, field) : valueFrom(mention, field.item));
      if (!isList) taken.set(field, mention);
    }
    const entries = fields.map((field) => {
      const value = values.get(field) ?? (field.required ? this.guessed(field, depth) : undefined);
      return [field.name, Array.isArray(value) ? this.sized(value, field) : value];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** What differs in a further call: values listed after the ones taken, or introduced by the same words. */
  another(taken: Map<Field, Mention>): JsonObject | undefined {
    const changes = [...taken].flatMap(([field, last]) => {
      const rate = fitFor(field.name, field.item);
      const next = this.following(last).find(
        (mention) => rate(mention) > 0 && (this.isListed(last, mention) || this.isAlike(last, mention)),
      );
      if (!next) return [];
      this.unused.delete(next);
      taken.set(field, next);
      return [[field.name, valueFrom(next, field.item)] as const];
    });
    return changes.length > 0 ? Object.fromEntries(changes) : undefined;
  }

  private accepts({ name, required }: Field, { kind }: Mention, score: number): boolean {
    if (isFreeText(name) && kind !== "quote") return false;
    if (!required) return score >= CLEAR;
    return this.memory.has(name) ? score >= 1 && kind !== "words" : score > 0;
  }

  private following(last: Mention): Mention[] {
    return [...this.unused].filter(({ at, kind }) => at > last.at && kind === last.kind);
  }

  /** "Oslo and Rome" and "Oslo, Rome or Bern" are lists, and "Denver, Colorado" is not. */
  private isListed(last: Mention, next: Mention): boolean {
    const between = this.message.slice(last.end, next.at);
    if (/^\S*,\s*\$?$/.test(between))
      return /^(\S*, [^,.]+)*\S* (and|or) /.test(this.message.slice(next.end, next.end + 100));
    const joint =
      next.kind === "words"
        ? /^,? (and|or) $/
        : /^\S*( \p{Ll}+)?,? (and|or|&|vs\.?) (?!from |to )(\p{Ll}+ ){0,2}[$#]?$/u;
    return joint.test(between);
  }

  private isAlike(last: Mention, next: Mention): boolean {
    const same = (a: string[], b: string[], length: number): boolean =>
      a.length >= length && a.slice(0, length).join() === b.slice(0, length).join();
    const isSameLead = same(last.before, next.before, /^(of|is|a|the)$/.test(last.before[0] ?? "") ? 2 : 1);
    const isSameUnit = next.kind === "number" && same(last.after, next.after, 1);
    const isApart = /[,;.?] | and /.test(this.message.slice(last.end, next.at));
    return next.kind !== "words" && isApart && (isSameLead || isSameUnit);
  }

  private listFrom(first: Mention, { name, item }: Field): Json[] {
    const rate = fitFor(name, item);
    const listed = [first];
    for (const next of this.following(first)) {
      const between = this.message.slice(listed.at(-1)?.end, next.at);
      if (!/^\S*(,|,? (and|or|&)( the)?) ?\$?$/.test(between) || rate(next) === 0) break;
      this.unused.delete(next);
      listed.push(next);
    }
    return listed.map((mention) => valueFrom(mention, item));
  }

  /** A value that needs no choosing: an option or a flag that the message names, or a list in brackets. */
  private stated({ name, schema, item, required }: Field): Json | undefined {
    const options = asArray(item.enum).filter((option) => this.says(asText(option) || stringifyJson(option)));
    for (const mention of this.unused)
      if (options.some((option) => spaced(String(option)) === spaced(mention.text)))
        this.unused.delete(mention);
    if (options.length > 0) return item === schema ? options[0] : options;
    const flag = splitWords(name)
      .filter((word) => !/^(is|has|include|with)$/.test(word))
      .join(" ");
    if (mainType(schema) === "boolean" && this.says(flag))
      return !new RegExp(` (no|not|without|t)( \\S+){0,3} ${flag} | ${flag} false `).test(
        spaced(this.message),
      );
    const list = required && item !== schema && [...this.unused].find(({ kind }) => kind === "list");
    if (!list) return undefined;
    this.unused.delete(list);
    const rate = fitFor("id", item);
    const values = findMentions(`, ${list.text.slice(1, -1)}`).filter((mention) => rate(mention) > 0);
    return values.length > 0 ? values.map((mention) => valueFrom(mention, item)) : undefined;
  }

  private guessed({ name, schema, item }: Field, depth: number): Json {
    if (mainType(item) === "object" && depth < 2) {
      const inner = { ...asObject(sampleValue(item, this.root)), ...this.object(item, depth + 1) };
      return item === schema ? inner : [inner];
    }
    const isOpen = !["enum", "const", "pattern", "format", "minLength", "maxLength"].some(
      (key) => key in schema,
    );
    if (isOpen && mainType(schema) === "string" && isFreeText(name)) return this.prose();
    const remembered = this.memory.get(name);
    const sample = sampleValue(schema, this.root, name);
    return remembered !== undefined && typeof remembered === typeof sample ? remembered : sample;
  }

  /** A list of a length that its field allows. */
  private sized(list: Json[], { name, schema }: Field): Json[] {
    const padding = schema.minItems ? asArray(sampleValue(schema, this.root, name)).slice(list.length) : [];
    return [...list, ...padding].slice(0, asNumber(schema.maxItems));
  }

  private says(phrase: string): boolean {
    return spaced(phrase).trim() !== "" && spaced(this.message).includes(spaced(phrase));
  }

  /** What follows "because", "for" or the like, or else the whole message. */
  private prose(): string {
    const tail = /(?:\b(?:because|saying|about|for|calculate|what is)|:)\s+(.+)/is.exec(this.message)?.[1];
    return (tail ?? this.message).replace(/[.!?]$/, "").trim();
  }
}

const isFreeText = (name: string): boolean => FREE_TEXT.test(splitWords(name).join(" "));
const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim()} `;
