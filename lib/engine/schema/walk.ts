import {
  asArray,
  fromPointer,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  valueAt,
} from "../json/value";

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

export type SchemaNode = {
  schema: JsonObject;
  path: JsonPath;
  /** The schema that holds this one, and under which keyword. The root has neither. */
  parent?: SchemaNode;
  keyword?: string;
};

/** Every schema object in `schema`, parents first. Property names and example values are never taken for schemas. */
export function walkSchema(schema: Json | undefined, path: JsonPath = []): SchemaNode[] {
  const found: SchemaNode[] = [];
  const visit = (node: SchemaNode): void => {
    found.push(node);
    eachSubschema(node.schema, (child, keyword, key) => {
      const path = key === undefined ? [...node.path, keyword] : [...node.path, keyword, key];
      visit({ schema: child, path, parent: node, keyword });
    });
  };
  if (isObject(schema)) visit({ schema, path });
  return found;
}

/** Visits the schema objects directly inside one. `key` is the place of each in its keyword's list or map. */
export function eachSubschema(
  schema: JsonObject,
  visit: (inner: JsonObject, keyword: string, key?: string | number) => void,
): void {
  for (const keyword of Object.keys(schema)) {
    const value = schema[keyword];
    if (typeof value !== "object") continue;
    if (Array.isArray(value)) {
      if (keyword !== "items" && !SCHEMA_LIST_KEYWORDS.includes(keyword)) continue;
      for (const [index, item] of value.entries()) if (isObject(item)) visit(item, keyword, index);
    } else if (!isObject(value)) continue;
    else if (SCHEMA_KEYWORDS.includes(keyword)) visit(value, keyword);
    else if (SCHEMA_MAP_KEYWORDS.includes(keyword)) {
      for (const name of Object.keys(value)) if (isObject(value[name])) visit(value[name], keyword, name);
    }
  }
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
  (Array.isArray(schema.type) ? schema.type : [schema.type]).filter((type) => typeof type === "string");

/** The values that `const` or `enum` allow. None means that the schema has no such list. */
export const valuesOf = (schema: JsonObject): Json[] =>
  schema.const === undefined ? asArray(schema.enum) : [schema.const];

export const isSchema = (value: unknown): boolean => isObject(value) || typeof value === "boolean";
