import { asArray, asObject, asText, isObject } from "../../json/value";
import { KEYWORD_SHAPES, keywordFaults, TYPE_NAMES } from "../../schema/keywords";
import { isSchema, SCHEMA_MAP_KEYWORDS, type SchemaNode, typesOf } from "../../schema/walk";
import { put, removeKeyword, renameKeyword, setKeyword } from "../repairs/objects";
import { gatherRequiredFlags, reshaped } from "../repairs/shapes";
import {
  eachSchema,
  eachWith,
  everywhere,
  type Levels,
  type Problem,
  type Repair,
  type Rule,
  show,
} from "../rule";
import type { Subject } from "../subject";
import { GEMINI_KEYWORDS } from "./gemini";
import { ollamaReads } from "./local-servers";
import { nearest } from "./spelling";

const INVALID: Levels = { ...everywhere("error"), "llama.cpp": "doubtful" };

const TYPE_ALIASES = new Map(
  Object.entries({
    string: "str text char",
    integer: "int long short byte bigint int32 int64",
    number: "float double decimal",
    boolean: "bool",
    array: "list tuple arraylist",
    object: "dict dictionary map hashmap",
    null: "none nonetype nil",
  }).flatMap(([type, aliases]) => aliases.split(" ").map((alias) => [alias, type])),
);

function typeRepair(types: string[]): Repair | undefined {
  if (types.some((type) => /^any$/i.test(type))) return removeKeyword("type");
  const meant = [
    ...new Set(types.map((type) => TYPE_ALIASES.get(type.toLowerCase()) ?? nearest(type, TYPE_NAMES) ?? "")),
  ];
  return meant.includes("") ? undefined : setKeyword("type", meant.length === 1 ? meant.join() : meant);
}

export const unknownType = ({ schema }: SchemaNode): string | undefined =>
  typesOf(schema).find((type) => !TYPE_NAMES.includes(type));

const isRequiredFlag = ({ schema, keyword }: SchemaNode): boolean =>
  keyword === "properties" && typeof schema.required === "boolean";

/** Where a target is less exact about a keyword's value than JSON Schema 2020-12. */
function leniency(keyword: string, node: SchemaNode, { root }: Subject): Problem["levels"] {
  const value = node.schema[keyword];
  const draft = Number(/draft[-/](\d+)/.exec(asText(root.$schema))?.[1] ?? 2020);
  const fitsOwnDraft =
    (keyword === "items" && Array.isArray(value) && draft < 2020) ||
    (typeof value === "boolean" &&
      draft <= (keyword === "required" ? 3 : /^exclusiveM/.test(keyword) ? 4 : 0));
  const onlyRepeats = Array.isArray(value) && KEYWORD_SHAPES.get(keyword)?.fits([...new Set(value)]);
  // Protocol buffers read null as absent, and a number from a string.
  const fitsProto =
    value === null || onlyRepeats || (/^m(?:in|ax)/.test(keyword) && /^-?[\d.]+$/.test(asText(value)));
  // Ollama's Go types hold anything under "items" and "$defs", and do not mind an empty list.
  const isEmptyList = keyword !== "properties" && show(value) === "[]";
  const fitsGo = value === null || onlyRepeats || isEmptyList || keyword === "items" || keyword === "$defs";
  return {
    ...(fitsOwnDraft && { mcp: null }),
    ...((fitsProto || !GEMINI_KEYWORDS.has(keyword)) && { gemini: "warning" }),
    ...((fitsGo || !ollamaReads(node, keyword)) && { ollama: "warning" }),
  };
}

function notSchemas(keyword: string, node: SchemaNode): Omit<Problem, "path">[] {
  return Object.entries(asObject(node.schema[keyword])).flatMap(([name, value]) => {
    if (isSchema(value)) return [];
    const isStray =
      keyword === "properties" && name === "required" && Array.isArray(value) && !node.schema.required;
    const repair: Repair = {
      title: isStray
        ? 'Move "required" out of "properties"'
        : `Write ${show(name)} as {"type": ${show(value)}}`,
      apply(schema) {
        if (!isStray) return put(asObject(schema[keyword]), name, { type: value });
        schema.required = asArray(value);
        delete asObject(schema.properties).required;
      },
    };
    return {
      at: [keyword, name],
      message: `Each entry of "${keyword}" must be a schema, and ${show(name)} is ${show(value)}.`,
      repair: isStray || TYPE_NAMES.includes(asText(value)) ? repair : undefined,
    };
  });
}

/** Not JSON Schema, but written on purpose by OpenAPI, Gemini or an older draft. */
const EXTENSIONS = new Set(
  "nullable example propertyOrdering discriminator id $recursiveRef $recursiveAnchor".split(" "),
);
const KEYWORDS = [...KEYWORD_SHAPES.keys(), "nullable"];

function misspelt(key: string): Rule["check"] {
  const near = nearest(key, KEYWORDS);
  const ignored = `${show(key)} is no JSON Schema keyword, so it has no effect.`;
  return eachWith(key, ({ schema }) => {
    if (!near || KEYWORD_SHAPES.get(near)?.fits(schema[key]) === false) {
      const isProperty = TYPE_NAMES.includes(asText(asObject(schema[key]).type));
      return isProperty
        ? { at: [key], message: `${ignored} A property belongs under "properties".` }
        : undefined;
    }
    const repair = { ...renameKeyword(key, near), changesMeaning: `"${near}" now takes effect.` };
    const message = `${ignored} Did you mean "${near}"?`;
    return { at: [key], onKey: true, message, repair: Object.hasOwn(schema, near) ? undefined : repair };
  });
}

const isUnknown = (key: string): boolean =>
  !KEYWORD_SHAPES.has(key) && !EXTENSIONS.has(key) && !key.startsWith("x-");

export const VALIDITY_RULES: Rule[] = [
  {
    id: "misspelt-keyword",
    levels: everywhere("warning"),
    check: (tool) => tool.keywords.filter(isUnknown).flatMap((key) => misspelt(key)(tool)),
  },
  {
    id: "type-name",
    levels: { ...INVALID, ollama: "warning" },
    check: eachSchema((node) => {
      const type = unknownType(node);
      if (type === undefined) return undefined;
      const types = typesOf(node.schema);
      return {
        at: ["type"],
        message: `${show(type)} is not a JSON Schema type. The types are ${TYPE_NAMES.join(", ")}.`,
        repair: types.length === [node.schema.type].flat().length ? typeRepair(types) : undefined,
        levels: types.every((name) => TYPE_NAMES.includes(name.toLowerCase())) ? { gemini: null } : {},
      };
    }),
  },
  {
    id: "required-flag",
    levels: INVALID,
    check(tool) {
      const repairs = new Map<SchemaNode, Repair>();
      return tool
        .having("required")
        .filter(isRequiredFlag)
        .map((node) => {
          const parent = node.parent as SchemaNode;
          repairs.set(parent, repairs.get(parent) ?? gatherRequiredFlags(parent));
          return {
            path: parent.path,
            at: [...node.path.slice(-2), "required"],
            message: '"required" is a list of names on the object, not a flag on its property.',
            // The parent's own flag stands where its list must go.
            repair: isRequiredFlag(parent) ? undefined : repairs.get(parent),
            levels: leniency("required", node, tool),
          };
        });
    },
  },
  {
    id: "invalid-keyword",
    levels: INVALID,
    check: eachSchema((node, tool) =>
      keywordFaults(node.schema, []).flatMap(({ keyword, message }) => {
        if (
          keyword === "type"
            ? unknownType(node) !== undefined
            : keyword === "required" && isRequiredFlag(node)
        )
          return [];
        const levels = leniency(keyword, node, tool);
        if (SCHEMA_MAP_KEYWORDS.includes(keyword) && isObject(node.schema[keyword]))
          return notSchemas(keyword, node).map((problem) => ({ ...problem, levels }));
        const repair = tool.isReferenced([...node.path, keyword]) ? undefined : reshaped(keyword, node);
        return [{ at: [keyword], message, repair, levels }];
      }),
    ),
  },
];
