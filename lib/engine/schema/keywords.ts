import { asNumber, isObject, type Json, type JsonObject, type JsonPath, stringifyJson } from "../json/value";
import { clip } from "../words";
import { isSchema, SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS } from "./walk";

export const TYPE_NAMES = ["string", "number", "integer", "boolean", "array", "object", "null"];

type Shape = { expected: string; fits: (value: Json | undefined) => boolean };

const isText = (value: unknown): boolean => typeof value === "string";
const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every(isText) && new Set(value).size === value.length;
const shapes = (keywords: string[], expected: string, fits: Shape["fits"]): [string, Shape][] =>
  keywords.map((keyword) => [keyword, { expected, fits }]);

/** What each keyword of JSON Schema 2020-12 must hold. */
export const KEYWORD_SHAPES: ReadonlyMap<string, Shape> = new Map([
  ...shapes(SCHEMA_KEYWORDS, "a schema", isSchema),
  ...shapes(
    SCHEMA_LIST_KEYWORDS,
    "a list of one or more schemas",
    (value) => Array.isArray(value) && value.length > 0 && value.every(isSchema),
  ),
  ...shapes(
    SCHEMA_MAP_KEYWORDS,
    "an object whose values are schemas",
    (value) => isObject(value) && Object.values(value).every(isSchema),
  ),
  ...shapes(["type"], `one of ${TYPE_NAMES.join(", ")}, or a list of them`, (value) => {
    if (typeof value === "string") return TYPE_NAMES.includes(value);
    return isNames(value) && value.length > 0 && value.every((type) => TYPE_NAMES.includes(type));
  }),
  ...shapes(["required"], "a list of distinct property names", isNames),
  ...shapes(
    ["dependentRequired"],
    "an object whose values are lists of names",
    (value) => isObject(value) && Object.values(value).every(isNames),
  ),
  ...shapes(["dependencies", "$vocabulary"], "an object", isObject),
  ...shapes(["enum", "examples"], "a list", Array.isArray),
  ...shapes(
    ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
    "a number",
    (value) => asNumber(value) !== undefined,
  ),
  ...shapes(["multipleOf"], "a number above 0", (value) => (asNumber(value) ?? 0) > 0),
  ...shapes(
    ["Length", "Items", "Contains", "Properties"].flatMap((what) => [`min${what}`, `max${what}`]),
    "a whole number, 0 or more",
    (value) => Number.isInteger(asNumber(value)) && Number(value) >= 0,
  ),
  ...shapes(
    ["uniqueItems", "deprecated", "readOnly", "writeOnly"],
    "true or false",
    (value) => typeof value === "boolean",
  ),
  ...shapes(
    ["title", "description", "pattern", "format", "contentEncoding", "contentMediaType"],
    "a string",
    isText,
  ),
  ...shapes(
    ["$ref", "$id", "$schema", "$anchor", "$dynamicRef", "$dynamicAnchor", "$comment"],
    "a string",
    isText,
  ),
  ...shapes(["const", "default"], "any value", () => true),
]);

/** The narrowest type name that fits a value. */
export function typeOfValue(value: Json | undefined): string {
  const number = asNumber(value);
  if (number !== undefined) return Number.isInteger(number) ? "integer" : "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** The fewest type names that fit all these values. */
export function typesOfValues(values: (Json | undefined)[]): string[] {
  const types = new Set(values.map(typeOfValue));
  if (types.has("number")) types.delete("integer");
  return TYPE_NAMES.filter((type) => types.has(type));
}

export type KeywordFault = { keyword: string; path: JsonPath; message: string };

/** The keywords of one schema object that hold the wrong kind of value. */
export function keywordFaults(schema: JsonObject, path: JsonPath): KeywordFault[] {
  return Object.keys(schema)
    .filter((keyword) => KEYWORD_SHAPES.get(keyword)?.fits(schema[keyword]) === false)
    .map((keyword) => {
      const written = clip(stringifyJson(schema[keyword] ?? null), 40);
      const message = `"${keyword}" must be ${KEYWORD_SHAPES.get(keyword)?.expected}, not ${written}.`;
      return { keyword, path: [...path, keyword], message };
    });
}
