import { asArray, asNumber, asObject, isObject, type JsonObject } from "../../json/value";
import { typesOf } from "../../schema/walk";
import { MAX_MERGED_PARTS, mergeAllOf } from "../repairs/combine";
import { among, unsupportedKeywords } from "../repairs/keywords";
import { moveToDescription, removeKeyword } from "../repairs/objects";
import { eachWith, type Rule, show } from "../rule";
import { referredTo, type Subject } from "../subject";
import { optionalNames } from "./openai-strict";

const isRefused =
  among(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems
  uniqueItems contains minContains maxContains oneOf not`);

const isUnion = (schema: JsonObject): boolean =>
  schema.anyOf !== undefined || asArray(schema.type).length > 1;

/** What Anthropic counts, in one tool and over a request. */
export const complexityOf = ({ nodes, having }: Subject): { optional: number; unions: number } => ({
  optional: having("properties").reduce((sum, { schema }) => sum + optionalNames(schema).length, 0),
  unions: nodes.filter(({ schema, keyword }) => keyword === "properties" && isUnion(schema)).length,
});

export const MAX_OPTIONAL = 24;
export const MAX_UNIONS = 16;

const levels = { "anthropic-strict": "error" } as const;

export const ANTHROPIC_STRICT_RULES: Rule[] = [
  {
    id: "anthropic-strict-keyword",
    levels,
    check: unsupportedKeywords({
      keywords: isRefused,
      where: ({ schema, parent }, keyword) =>
        keyword === "minItems"
          ? (asNumber(schema.minItems) ?? 0) > 1
          : Boolean(parent) || keyword !== "oneOf",
      explain: (keyword) =>
        `Strict mode does not support ${keyword}${keyword === '"minItems"' ? " above 1" : ""}.`,
    }),
  },
  {
    id: "anthropic-strict-any-of",
    levels,
    check: eachWith("anyOf", ({ schema, parent }) => {
      if (!parent || (schema.type ?? schema.properties) === undefined) return undefined;
      const types = typesOf(schema);
      const isImplied = asArray(schema.anyOf).every((branch) =>
        types.includes(typesOf(asObject(branch)).join()),
      );
      return {
        at: ["anyOf"],
        message:
          'In strict mode "anyOf" cannot stand beside "type" or "properties". Put those in each branch.',
        repair: isImplied && schema.properties === undefined ? removeKeyword("type") : undefined,
      };
    }),
  },
  {
    id: "anthropic-strict-all-of",
    levels,
    check: eachWith("allOf", (node, tool) => {
      const parts = asArray(node.schema.allOf).map(asObject);
      if (!node.parent || parts.length < 2) return undefined;
      const isNested = parts.some((part) => part.$ref ?? part.anyOf ?? part.allOf);
      const repair = tool.isReferenced([...node.path, "allOf"]) ? undefined : mergeAllOf(node, tool);
      if (isNested)
        return {
          at: ["allOf"],
          message: 'In strict mode no part of an "allOf" of several may hold "$ref", "anyOf" or "allOf".',
          repair,
        };
      if (parts.length > MAX_MERGED_PARTS || mergeAllOf(node, tool)) return undefined;
      const isSure =
        new Set(parts.flatMap((part) => typesOf(part).join().replace("integer", "number") || [])).size > 1;
      return {
        at: ["allOf"],
        message: 'Strict mode merges the parts of "allOf", and these disagree.',
        levels: isSure ? {} : { "anthropic-strict": "doubtful" },
      };
    }),
  },
  {
    id: "anthropic-strict-enum",
    levels,
    check: unsupportedKeywords({
      keywords: among("enum const"),
      where: ({ schema }, keyword) =>
        (keyword === "enum" ? asArray(schema.enum) : [schema.const]).some(
          (value) => isObject(value) || Array.isArray(value),
        ),
      explain: (keyword) => `In strict mode ${keyword} holds only strings, numbers, booleans and null.`,
      repair: (keyword, node) => moveToDescription(node, keyword),
    }),
  },
  {
    id: "anthropic-strict-recursion",
    levels,
    check: eachWith("$ref", ({ schema }, tool) => {
      const target = referredTo(tool.root, schema);
      if (!target || !tool.loops(target)) return undefined;
      const message = `${show(schema.$ref)} leads to a schema that contains itself, and strict mode has no recursion. Write out a fixed number of levels.`;
      return { at: ["$ref"], message };
    }),
  },
  {
    id: "anthropic-strict-complexity",
    levels,
    check(tool) {
      const { optional, unions } = complexityOf(tool);
      const what =
        optional >= MAX_OPTIONAL
          ? `${optional} optional parameters`
          : unions >= MAX_UNIONS && `${unions} parameters with unions`;
      return what
        ? [
            {
              path: ["parameters"],
              message: `With ${what}, this one tool is too complex for strict mode to compile.`,
            },
          ]
        : [];
    },
  },
];
