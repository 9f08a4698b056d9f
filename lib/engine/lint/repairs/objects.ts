import { asText, isObject, type Json, type JsonObject, stringifyJson } from "../../json/value";
import type { SchemaNode } from "../../schema/walk";
import { nameOf, type Repair, show } from "../rule";

/** structuredClone would turn an ExactNumber into an object. */
export function copy<Value extends Json | undefined>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copy) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])) as Value;
}

/** Unlike an assignment, this keeps a key named __proto__ as data. */
export function put(object: JsonObject, key: string, value: Json | undefined): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Puts `fields` where `key` stood. */
export function replaceKey(object: JsonObject, key: string, fields: JsonObject): void {
  const entries = Object.entries(object);
  for (const [old] of entries) delete object[old];
  for (const [old, value] of entries) {
    if (old === key) for (const [name, field] of Object.entries(fields)) put(object, name, field);
    else if (!Object.hasOwn(fields, old)) put(object, old, value);
  }
}

export const setKeyword = (keyword: string, value: Json): Repair => ({
  title: `Write "${keyword}": ${show(value)}`,
  apply: (schema) => put(schema, keyword, copy(value)),
});

export const removeKeyword = (keyword: string): Repair => ({
  title: `Remove ${show(keyword)}`,
  apply: (schema) => delete schema[keyword],
});

export const renameKeyword = (from: string, to: string): Repair => ({
  title: `Change ${show(from)} to ${show(to)}`,
  apply: (schema) => Object.hasOwn(schema, to) || replaceKey(schema, from, { [to]: schema[from] }),
});

/** The last resort for a keyword that a target refuses: the model still reads it. */
export const moveToDescription = (node: SchemaNode, keyword: string, wasEnforced = true): Repair => ({
  title: `Move ${show(keyword)} into the description of ${nameOf(node)}`,
  ...(wasEnforced && { changesMeaning: `The model is told of ${show(keyword)}, but nothing enforces it.` }),
  apply(schema) {
    const note = `(${keyword}: ${stringifyJson(schema[keyword] ?? null)})`;
    delete schema[keyword];
    schema.description = schema.description ? `${asText(schema.description)} ${note}` : note;
  },
});
