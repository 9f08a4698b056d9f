import { asNumber } from "../../json/value";
import { KEYWORD_SHAPES } from "../../schema/keywords";
import { type SchemaNode, typesOf } from "../../schema/walk";
import { ANNOTATIONS } from "../repairs/combine";
import { among, reworded, unsupportedKeywords } from "../repairs/keywords";
import { moveToDescription } from "../repairs/objects";
import { eachSchema, type Rule } from "../rule";

const isKeptAtRoot = among("type properties required items $defs");
const isKeptBelow = among("type description enum anyOf items properties required");

/** Ollama parses properties and their branches into types of its own. It passes `items` and `$defs` on whole. */
const isParsedByOllama = ({ parent, keyword = "" }: SchemaNode): boolean =>
  !parent || ((keyword === "properties" || keyword === "anyOf") && ollamaReads(parent, keyword));

export function ollamaReads(node: SchemaNode, keyword: string): boolean {
  return (node.parent ? isKeptBelow : isKeptAtRoot)(keyword) && isParsedByOllama(node);
}

export const ollamaDrops = (node: SchemaNode, keyword: string): boolean =>
  !ollamaReads(node, keyword) && isParsedByOllama(node);

/** Losing a title or a dialect's name is no loss. */
const matters = (keyword: string): boolean =>
  keyword === "default" ||
  keyword === "description" ||
  (KEYWORD_SHAPES.has(keyword) &&
    !ANNOTATIONS.has(keyword) &&
    keyword !== "definitions" &&
    keyword !== "type");

const isSkipped = among(
  "uniqueItems contains not if dependentRequired dependentSchemas patternProperties multipleOf prefixItems",
);
const isBound = among("minimum maximum exclusiveMinimum exclusiveMaximum");

/** The converter takes the first keyword that it knows how to handle, and looks no further. */
function llamaIgnores({ schema }: SchemaNode, keyword: string): boolean {
  if (isSkipped(keyword)) return schema[keyword] !== false;
  if (schema.$ref !== undefined) return /^(?:properties|required|enum|pattern|m(?:in|ax)\w+)$/.test(keyword);
  if (isBound(keyword)) return !typesOf(schema).includes("integer");
  if (keyword === "format") return schema.format === "uri" || schema.format === "email";
  if (keyword === "properties") return (schema.anyOf ?? schema.oneOf) !== undefined;
  return (keyword === "minLength" || keyword === "maxLength") && schema.pattern !== undefined;
}

export const LOCAL_SERVER_RULES: Rule[] = [
  {
    id: "ollama-dropped",
    levels: { ollama: "warning" },
    check: unsupportedKeywords({
      keywords: matters,
      where: ollamaDrops,
      explain: (keyword) => `Ollama drops ${keyword} here without a word, so the model never sees it.`,
      repair: (keyword, node, tool) =>
        node.parent || /^(?:\$ref|allOf)$/.test(keyword) ? reworded(keyword, node, tool) : undefined,
    }),
  },
  {
    id: "llama-ignored",
    levels: { "llama.cpp": "warning" },
    check: unsupportedKeywords({
      keywords: matters,
      where: llamaIgnores,
      explain: (keyword) => `llama.cpp's grammar leaves out ${keyword} here, so a call may break it.`,
      repair: () => undefined,
    }),
  },
  {
    id: "llama-grammar",
    levels: { "llama.cpp": "doubtful" },
    check: eachSchema((node) => {
      if (node.schema.$ref === "#")
        return {
          at: ["$ref"],
          message: 'A grammar cannot refer to "#". Move the root into "$defs" and refer to that.',
        };
      if ((asNumber(node.schema.maxLength) ?? 0) < 2000) return undefined;
      return {
        at: ["maxLength"],
        message: 'A "maxLength" of 2,000 or more has made the grammar too large to parse.',
        repair: moveToDescription(node, "maxLength"),
      };
    }),
  },
];
