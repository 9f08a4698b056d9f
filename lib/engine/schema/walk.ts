import { fromPointer, isObject, type Json, type JsonObject, type JsonPath, valueAt } from "../json/value";

export const SCHEMA_KEYWORDS = [
  "items",
  "additionalItems",
  "unevaluatedItems",
  "contains",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "contentSchema",
  "not",
  "if",
  "then",
  "else",
];
export const SCHEMA_LIST_KEYWORDS = ["allOf", "anyOf", "oneOf", "prefixItems"];
export const SCHEMA_MAP_KEYWORDS = [
  "properties",
  "patternProperties",
  "dependentSchemas",
  "$defs",
  "definitions",
];

export type SchemaNode = { schema: JsonObject; path: JsonPath };

/** Every schema object in `schema`, parents first. Property names and example values are never taken for schemas. */
export function walkSchema(
  schema: Json | undefined,
  path: JsonPath = [],
  found: SchemaNode[] = [],
): SchemaNode[] {
  if (!isObject(schema)) return found;
  found.push({ schema, path });
  for (const [keyword, value] of Object.entries(schema)) {
    if (Array.isArray(value)) {
      if (keyword !== "items" && !SCHEMA_LIST_KEYWORDS.includes(keyword)) continue;
      for (const [index, item] of value.entries()) walkSchema(item, [...path, keyword, index], found);
    } else if (!isObject(value)) continue;
    else if (SCHEMA_KEYWORDS.includes(keyword)) walkSchema(value, [...path, keyword], found);
    else if (SCHEMA_MAP_KEYWORDS.includes(keyword)) {
      for (const [name, item] of Object.entries(value)) walkSchema(item, [...path, keyword, name], found);
    }
  }
  return found;
}

/** What a `$ref` that is a local JSON pointer points at. */
export function resolveRef(root: Json | undefined, ref: string): Json | undefined {
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  try {
    return valueAt(root, fromPointer(decodeURIComponent(ref.slice(1))));
  } catch {
    return undefined;
  }
}

/** The names under `type`, whether it is one or a list. */
export const typesOf = (schema: JsonObject): string[] =>
  [schema.type].flat().filter((type) => typeof type === "string");
