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
    for (const [steps, child] of subschemas(node.schema)) {
      visit({ schema: child, path: [...node.path, ...steps], parent: node, keyword: steps[0] });
    }
  };
  if (isObject(schema)) visit({ schema, path });
  return found;
}

type Subschema = [steps: [string, ...JsonPath], schema: JsonObject];

/** The schema objects directly inside one, each with the way to it. */
export function subschemas(schema: JsonObject): Subschema[] {
  const found: Subschema[] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (Array.isArray(value)) {
      if (keyword !== "items" && !SCHEMA_LIST_KEYWORDS.includes(keyword)) continue;
      for (const [index, item] of value.entries()) if (isObject(item)) found.push([[keyword, index], item]);
    } else if (!isObject(value)) continue;
    else if (SCHEMA_KEYWORDS.includes(keyword)) found.push([[keyword], value]);
    else if (SCHEMA_MAP_KEYWORDS.includes(keyword)) {
      for (const [name, item] of Object.entries(value))
        if (isObject(item)) found.push([[keyword, name], item]);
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
  (Array.isArray(schema.type) ? schema.type : [schema.type]).filter((type) => typeof type === "string");

/** The values that `const` or `enum` allow. None means that the schema has no such list. */
export const valuesOf = (schema: JsonObject): Json[] =>
  schema.const === undefined ? asArray(schema.enum) : [schema.const];

export const isSchema = (value: unknown): boolean => isObject(value) || typeof value === "boolean";
