import { tryParseJson } from "../../json/parse";
import { asArray, asNumber, asObject, isObject, type JsonObject } from "../../json/value";
import { KEYWORD_SHAPES } from "../../schema/keywords";
import type { SchemaNode } from "../../schema/walk";
import { nameOf, type Repair } from "../rule";
import { removeKeyword, replaceKey, setKeyword } from "./objects";

/** What was meant by a keyword that holds the wrong kind of value, where that is plain. */
export function reshaped(keyword: string, node: SchemaNode): Repair | undefined {
  const { schema } = node;
  const value = schema[keyword] ?? null;
  if (keyword === "items" && Array.isArray(value) && value.length > 0) return modernTuple(schema);
  if (/^exclusiveM/.test(keyword) && typeof value === "boolean") return modernBound(keyword, schema);
  if (value === null) return removeKeyword(keyword);
  const fits = KEYWORD_SHAPES.get(keyword)?.fits;
  const readings = Array.isArray(value)
    ? [value.length === 0 ? {} : [...new Set(value)]]
    : typeof value === "string"
      ? [tryParseJson(value) ?? tryParseJson(value.toLowerCase()), keyword === "enum" ? undefined : [value]]
      : [keyword === "examples" ? [value] : undefined];
  const reading = readings.find((candidate) => candidate !== undefined && fits?.(candidate));
  return reading === undefined ? undefined : setKeyword(keyword, reading);
}

function modernTuple(schema: JsonObject): Repair | undefined {
  if (schema.prefixItems !== undefined) return undefined;
  return {
    title: 'Write the tuple with "prefixItems"',
    apply(object) {
      replaceKey(object, "items", { prefixItems: object.items });
      if (object.additionalItems !== undefined)
        replaceKey(object, "additionalItems", { items: object.additionalItems });
    },
  };
}

function modernBound(keyword: string, schema: JsonObject): Repair {
  const inclusive = keyword.replace("exclusiveM", "m");
  if (schema[keyword] === false || asNumber(schema[inclusive]) === undefined) return removeKeyword(keyword);
  return {
    title: `Write the bound itself under "${keyword}"`,
    apply(object) {
      object[keyword] = object[inclusive];
      delete object[inclusive];
    },
  };
}

/** Draft 3 had `required: true` on the property itself. */
export const gatherRequiredFlags = (node: SchemaNode): Repair => ({
  title: `List the required properties of ${nameOf(node)} under its "required"`,
  apply(schema) {
    const names = new Set(asArray(schema.required));
    for (const [name, property] of Object.entries(asObject(schema.properties))) {
      if (!isObject(property) || typeof property.required !== "boolean") continue;
      if (property.required) names.add(name);
      delete property.required;
    }
    if (names.size > 0) schema.required = [...names];
  },
});
