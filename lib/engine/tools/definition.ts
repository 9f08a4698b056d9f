import { faultAt, parseJson, type TextFault } from "../json/parse";
import { asText, canonicalJson, isObject, type JsonObject, type JsonPath } from "../json/value";
import { MAX_DEPTH } from "../limits";
import { fail, type Outcome, ok } from "../outcome";

/**
 * A tool's source text, read. `bare` is the function alone, `wrapped` is Chat Completions'
 * `{type, function}`, and `flat` is Responses' `{type, name, …}`.
 */
export type Definition = {
  form: "bare" | "wrapped" | "flat";
  name: string;
  /** Name, description, parameters, and whatever else was written beside them. */
  fn: JsonObject;
  /** The whole value as written. */
  written: JsonObject;
};

/** Where the function object sits in the source. */
export const functionPath = (definition: Definition): JsonPath =>
  definition.form === "wrapped" ? ["function"] : [];

const recent = new Map<string, Outcome<Definition, TextFault>>();

/** The result is shared between callers, who must not change it. */
export function readDefinition(source: string): Outcome<Definition, TextFault> {
  if (recent.size > 5000) recent.clear();
  const definition = recent.get(source) ?? read(source);
  recent.set(source, definition);
  return definition;
}

function read(source: string): Outcome<Definition, TextFault> {
  // The limit is the schema's. A function puts one level around it, and a wrapped one two.
  const parsed = parseJson(source, MAX_DEPTH, /"function"\s*:\s*\{/.test(source) ? 2 : 1);
  if (!parsed.ok) return parsed;
  const written = parsed.value;
  const refuse = (message: string) => fail(faultAt(source, source.search(/\S/), 1, message));
  if (!isObject(written)) return refuse('A tool is one JSON object, with a "name".');
  const { type, ...flat } = written;
  const { form, fn } = isObject(written.function)
    ? { form: "wrapped" as const, fn: written.function }
    : type === "function"
      ? { form: "flat" as const, fn: flat }
      : { form: "bare" as const, fn: written };
  const name = asText(fn.name);
  return name ? ok({ form, name, fn, written }) : refuse('The function needs a "name".');
}

/** What to call a tool, even while its JSON is broken. */
export function toolLabel(source: string): string {
  const definition = readDefinition(source);
  return definition.ok
    ? definition.value.name
    : (/"name"\s*:\s*"([^"\n]+)/.exec(source)?.[1] ?? "Unnamed tool");
}

/** The same text for sources that differ only in spacing, key order or envelope. A broken one has none. */
export function meaningOf(source: string): string | undefined {
  const definition = readDefinition(source);
  return definition.ok ? canonicalJson(definition.value.fn) : undefined;
}

export function asChatTool({ form, fn, written }: Definition): JsonObject {
  return form === "wrapped" ? { type: "function", ...written } : { type: "function", function: fn };
}

/** Responses would take an absent `strict` as "try strict", so it is spelt out unless written in that form. */
export function asResponsesTool({ form, fn, written }: Definition): JsonObject {
  return form === "flat" ? written : { type: "function", ...fn, strict: fn.strict ?? false };
}

export const enabledSources = (tools: { source: string; enabled: boolean }[]): string[] =>
  tools.flatMap(({ source, enabled }) => (enabled ? source : []));

/** The definitions that can be read. Sending refuses a board that has any other. */
export function definitionsOf(sources: string[]): Definition[] {
  return sources.map(readDefinition).flatMap((definition) => (definition.ok ? [definition.value] : []));
}
