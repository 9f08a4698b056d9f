import { asArray, asNumber, asText, type Json, type JsonObject } from "../../json/value";
import { type SchemaNode, typesOf } from "../../schema/walk";
import { among, unsupportedKeywords } from "../repairs/keywords";
import { moveToDescription, removeKeyword, replaceKey, setKeyword } from "../repairs/objects";
import { eachSchema, eachWith, nameOf, type Repair, type Rule, show } from "../rule";
import { hasType } from "./structure";

export const GEMINI_KEYWORDS = new Set(
  `type format title description nullable default example enum items minItems maxItems properties required
   minProperties maxProperties propertyOrdering minimum maximum minLength maxLength pattern anyOf`.split(
    /\s+/,
  ),
);

/** Protocol buffers read a field under its snake_case name too. */
const isField = (keyword: string): boolean =>
  GEMINI_KEYWORDS.has(keyword) ||
  GEMINI_KEYWORDS.has(keyword.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()));
const isMishandled = among("oneOf allOf");

const KEYWORDS_OF_TYPE: Record<string, string[]> = {
  object: ["properties", "required", "propertyOrdering", "minProperties", "maxProperties"],
  array: ["items", "minItems", "maxItems"],
};

function singleType(
  { schema, path }: SchemaNode,
  isReferenced: (path: SchemaNode["path"]) => boolean,
): Repair | undefined {
  const types = typesOf(schema).filter((type) => type !== "null");
  const nullable = typesOf(schema).includes("null") && types.length > 0 ? { nullable: true } : {};
  if (types.length <= 1) {
    const fields = { type: types[0] ?? "null", ...nullable };
    if (typesOf(schema).length === 0) return undefined;
    return {
      title: `Write the list of types as ${show(fields).slice(1, -1)}`,
      apply: (object) => replaceKey(object, "type", fields),
    };
  }
  if (schema.anyOf !== undefined || isReferenced([...path, "properties"]) || isReferenced([...path, "items"]))
    return undefined;
  return {
    title: 'Write the list of types as an "anyOf"',
    apply(object) {
      const anyOf = types.map((type, index) => {
        const branch: JsonObject = { type, ...(index === 0 && nullable) };
        for (const keyword of Object.hasOwn(KEYWORDS_OF_TYPE, type) ? (KEYWORDS_OF_TYPE[type] ?? []) : []) {
          if (object[keyword] !== undefined) branch[keyword] = object[keyword];
          delete object[keyword];
        }
        return branch;
      });
      replaceKey(object, "type", { anyOf });
    },
  };
}

const isWord = (value: Json): boolean => typeof value === "string" && value !== "";

function enumRepair(node: SchemaNode): Repair {
  const { schema } = node;
  const values = asArray(schema.enum).filter((value) => value !== null);
  if (values.length > 0 && values.every(isWord) && (schema.type === undefined || hasType(schema, "string"))) {
    const nullable =
      asArray(schema.enum).includes(null) && schema.type === undefined ? { nullable: true } : {};
    return {
      title: `Make ${nameOf(node)} an enum of strings`,
      apply: (object) => Object.assign(object, { enum: values, type: object.type ?? "string" }, nullable),
    };
  }
  const numbers = [...new Set(values)]
    .map((value) => (Number.isSafeInteger(value) ? Number(value) : NaN))
    .sort((a, b) => a - b);
  const [minimum = NaN, maximum = NaN] = [numbers[0], numbers.at(-1)];
  const isRange =
    maximum - minimum === numbers.length - 1 &&
    !numbers.includes(NaN) &&
    /^(?:integer|number)$/.test(asText(schema.type));
  if (!isRange || asNumber(schema.minimum ?? schema.maximum) !== undefined)
    return moveToDescription(node, "enum");
  return {
    title: `Write the enum as the whole numbers from ${minimum} to ${maximum}`,
    apply: (object) => replaceKey(Object.assign(object, { type: "integer" }), "enum", { minimum, maximum }),
  };
}

export const GEMINI_RULES: Rule[] = [
  {
    id: "gemini-ref",
    levels: { gemini: "error" },
    check: unsupportedKeywords({
      keywords: among("$ref"),
      explain: () =>
        `Gemini's "parameters" has no references, and so no recursion. Its "parametersJsonSchema" has both.`,
    }),
  },
  {
    id: "gemini-combinator",
    levels: { gemini: "doubtful" },
    check: unsupportedKeywords({
      keywords: isMishandled,
      explain: (keyword) => `Gemini documents "anyOf" but not ${keyword}, which it is said to misread.`,
    }),
  },
  {
    id: "gemini-keyword",
    levels: { gemini: "error" },
    check: unsupportedKeywords({
      keywords: (keyword) => !isField(keyword) && !isMishandled(keyword) && keyword !== "$ref",
      explain: (keyword) => `${keyword} is not among the few keywords of Gemini's "parameters".`,
    }),
  },
  {
    id: "gemini-type-list",
    levels: { gemini: "error" },
    check: eachSchema((node, tool) =>
      Array.isArray(node.schema.type)
        ? {
            at: ["type"],
            message: 'Gemini takes one type, not a list. It has "nullable" and "anyOf" for that.',
            repair: singleType(node, tool.isReferenced),
          }
        : undefined,
    ),
  },
  {
    id: "gemini-enum",
    levels: { gemini: "error" },
    check: eachSchema((node) => {
      const { schema } = node;
      const values = asArray(schema.enum);
      if (values.length === 0) {
        const message = '"format": "enum" needs an "enum" with at least one value.';
        return schema.format === "enum"
          ? { at: ["format"], message, repair: removeKeyword("format") }
          : undefined;
      }
      const index = values.findIndex((value) => !isWord(value));
      if (index >= 0) {
        const message = `Gemini's enums hold only strings that are not empty, and this one has ${show(values[index])}.`;
        return { at: ["enum", index], message, repair: enumRepair(node) };
      }
      if (hasType(schema, "string")) return undefined;
      return {
        at: ["enum"],
        message: 'Gemini takes an enum only beside "type": "string".',
        repair: schema.type === undefined ? setKeyword("type", "string") : undefined,
        // Gemini's SDK shows quoted numbers on an integer, against the reports.
        levels: hasType(schema, "integer") ? { gemini: "doubtful" } : {},
      };
    }),
  },
  {
    id: "gemini-properties",
    levels: { gemini: "error" },
    check: eachWith("properties", ({ schema }) =>
      schema.type !== undefined && !hasType(schema, "object") && !hasType(schema, "dict")
        ? {
            at: ["properties"],
            message: `Gemini takes "properties" only on an object, and the type here is ${show(schema.type)}.`,
          }
        : undefined,
    ),
  },
];
