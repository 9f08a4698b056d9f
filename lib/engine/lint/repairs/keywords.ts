import { asArray, asNumber, asObject, canonicalJson, type Json, type JsonObject } from "../../json/value";
import { KEYWORD_SHAPES } from "../../schema/keywords";
import { type SchemaNode, typesOf } from "../../schema/walk";
import { nameOf, type Problem, type Repair, type Rule, show } from "../rule";
import { isDefinitions, type Subject } from "../subject";
import { ANNOTATIONS, inlineReference, mergeAllOf, oneOfToAnyOf } from "./combine";
import { moveToDescription, removeKeyword, replaceKey } from "./objects";

/** A check for keywords that a target does not take: anywhere, or only `where`. */
export function unsupportedKeywords({
  keywords,
  where = () => true,
  explain,
  repair = withoutKeyword,
}: {
  keywords: (keyword: string) => boolean;
  where?: (node: SchemaNode, keyword: string) => boolean;
  explain: (quotedKeyword: string) => string;
  repair?: typeof withoutKeyword;
}): Rule["check"] {
  return (tool) => {
    const problems: Problem[] = [];
    for (const keyword of tool.keywords.filter(keywords)) {
      let message: string | undefined;
      for (const node of tool.having(keyword)) {
        if (!where(node, keyword)) continue;
        message ??= explain(show(keyword));
        problems.push({
          path: node.path,
          at: [keyword],
          onKey: true,
          message,
          repair: () => repair(keyword, node, tool),
        });
      }
    }
    return problems;
  };
}

export const among = (keywords: string): ((keyword: string) => boolean) => {
  const set = new Set(keywords.split(/\s+/));
  return (keyword) => set.has(keyword);
};

/** The same said with more widely known keywords, where there is a way. */
export function reworded(keyword: string, node: SchemaNode, tool: Subject): Repair | undefined {
  if (tool.isReferenced([...node.path, keyword])) return undefined;
  if (keyword === "$ref") return inlineReference(node, tool);
  if (keyword === "allOf") return mergeAllOf(node, tool);
  if (keyword === "oneOf") return oneOfToAnyOf(node, tool);
  if (keyword !== "const") return undefined;
  return {
    title: 'Write "const" as an "enum" of one value',
    apply: (schema) => replaceKey(schema, "const", { enum: [schema.const ?? null] }),
  };
}

const isStructure = among("$ref $dynamicRef $recursiveRef allOf oneOf anyOf");
const saysNothingToModel = among("$schema $id $anchor $comment $vocabulary discriminator $defs definitions");

/** The way to do without a keyword that loses least. */
export function withoutKeyword(keyword: string, node: SchemaNode, tool: Subject): Repair | undefined {
  const { schema } = node;
  const value = schema[keyword];
  if (isStructure(keyword) || keyword === "const") return reworded(keyword, node, tool);
  if (tool.isReferenced([...node.path, keyword])) return undefined;
  const namesATarget = keyword === "$id" || keyword === "$anchor" || isDefinitions(keyword);
  if (namesATarget && tool.having("$ref").length > 0) return undefined;
  if (saysNothingToModel(keyword) || allowsEverything(keyword, value)) return removeKeyword(keyword);
  if (keyword === "additionalProperties" && value === false)
    return { ...removeKeyword(keyword), changesMeaning: "Undeclared properties are no longer ruled out." };
  if (keyword === "not" && canonicalJson(value) === "{}") return undefined;
  if (keyword === "prefixItems") return tupleToList(node);
  const wasEnforced = KEYWORD_SHAPES.has(keyword) && !ANNOTATIONS.has(keyword);
  return inclusiveBound(keyword, schema) ?? moveToDescription(node, keyword, wasEnforced);
}

function allowsEverything(keyword: string, value: Json | undefined): boolean {
  if (keyword === "additionalProperties") return value === true || canonicalJson(value) === "{}";
  if (keyword === "propertyNames") return canonicalJson(value) === '{"type":"string"}';
  return keyword === "uniqueItems" ? value === false : /^min[A-Z]/.test(keyword) && value === 0;
}

/** Among whole numbers, "above 0" is "at least 1". */
function inclusiveBound(keyword: string, schema: JsonObject): Repair | undefined {
  const bound = schema[keyword];
  const isWhole = typesOf(schema).includes("integer") && !typesOf(schema).includes("number");
  if (!/^exclusiveM(?:in|ax)imum$/.test(keyword) || !isWhole || typeof bound !== "number") return undefined;
  const [inclusive, value] =
    keyword === "exclusiveMinimum"
      ? ["minimum", Math.max(Math.floor(bound) + 1, asNumber(schema.minimum) ?? -Infinity)]
      : ["maximum", Math.min(Math.ceil(bound) - 1, asNumber(schema.maximum) ?? Infinity)];
  if (!Number.isSafeInteger(value)) return undefined;
  return {
    title: `Write "${keyword}": ${bound} as "${inclusive}": ${value}`,
    apply: (object) => replaceKey(object, keyword, { [inclusive]: value }),
  };
}

function tupleToList(node: SchemaNode): Repair {
  return {
    title: `Give all the items of ${nameOf(node)} one schema`,
    changesMeaning: "Each position now takes what any of them took.",
    apply(schema) {
      const places = asArray(schema.prefixItems);
      const rest = Object.keys(asObject(schema.items)).length > 0 ? [schema.items ?? null] : [];
      const forms = [...new Map([...places, ...rest].map((form) => [canonicalJson(form), form])).values()];
      if (schema.items === false)
        schema.maxItems = Math.min(places.length, asNumber(schema.maxItems) ?? Infinity);
      replaceKey(schema, "prefixItems", { items: forms.length > 1 ? { anyOf: forms } : (forms[0] ?? {}) });
    },
  };
}
