import { tryParseJson } from "../../json/parse";
import { asArray, asNumber, asObject, asText, fromPointer, type JsonObject } from "../../json/value";
import { fieldName } from "../../schema/field-name";
import { resolveRef, type SchemaNode } from "../../schema/walk";
import { setKeyword } from "../repairs/objects";
import { eachWith, everywhere, nameOf, type Problem, type Repair, type Rule, show, showAll } from "../rule";
import type { Subject } from "../subject";
import { rejections } from "./rejections";
import { nearest } from "./spelling";

/** Keywords whose schemas judge the same value as the schema that holds them. */
const IN_PLACE = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"];
const BRINGS_PROPERTIES = [...IN_PLACE, "$ref", "patternProperties"];

/** Whether other schemas may declare properties of the same object. */
export function sharesItsObject({ schema, parent, keyword = "" }: SchemaNode): boolean {
  if (BRINGS_PROPERTIES.some((other) => schema[other] !== undefined)) return true;
  if (!parent || !IN_PLACE.includes(keyword)) return false;
  const { [keyword]: _, ...rest } = parent.schema;
  const isChoice = keyword === "anyOf" || keyword === "oneOf";
  return !isChoice || rest.properties !== undefined || sharesItsObject({ ...parent, schema: rest });
}

function undeclaredRepair(node: SchemaNode, names: string[]): Repair {
  const declared = Object.keys(asObject(node.schema.properties));
  const listed = new Set(asArray(node.schema.required));
  const unlisted = declared.filter((name) => !listed.has(name));
  const meant = names.length === 1 ? nearest(names.join(), unlisted) : undefined;
  const undeclared = new Set<unknown>(names);
  return {
    title: meant
      ? `Change ${showAll(names)} to ${show(meant)} in "required"`
      : `Remove ${showAll(names)} from "required"`,
    changesMeaning: meant
      ? `${show(meant)} becomes required.`
      : "What was never declared is no longer required.",
    apply(schema) {
      schema.required = asArray(schema.required).flatMap((name) =>
        undeclared.has(name) ? (meant ?? []) : [name],
      );
    },
  };
}

const BOUNDS = [
  ...["minimum", "exclusiveMinimum"].flatMap((low) => [
    [low, "maximum"],
    [low, "exclusiveMaximum"],
  ]),
  ...["Length", "Items", "Properties", "Contains"].map((what) => [`min${what}`, `max${what}`]),
] as [string, string][];

function contradicts(schema: JsonObject, low: string, high: string): boolean {
  const gap = (asNumber(schema[high]) ?? Infinity) - (asNumber(schema[low]) ?? -Infinity);
  return gap < 0 || (gap === 0 && (low + high).includes("exclusive"));
}

function brokenReferences({ nodes, root, having }: Subject): Problem[] {
  if (having("$ref").length === 0) return [];
  // An $id gives references another base, which only a full resolver follows.
  if (nodes.some(({ schema, parent }) => parent && /^[^#]/.test(asText(schema.$id)))) return [];
  const anchors = new Set(
    nodes.flatMap(({ schema }) => [
      schema.$id,
      `#${asText(schema.$anchor)}`,
      `#${asText(schema.$dynamicAnchor)}`,
    ]),
  );
  const defined = ["$defs", "definitions"].flatMap((holder) =>
    Object.keys(asObject(root[holder])).map((name) => `#/${holder}/${name}`),
  );
  let guesses = 20;
  return having("$ref").flatMap(({ schema: { $ref }, path }) => {
    if (typeof $ref !== "string" || anchors.has($ref) || resolveRef(root, $ref) !== undefined) return [];
    const isLocal = $ref.startsWith("#");
    if (!isLocal && $ref.split("#")[0] === root.$id) return [];
    const tail = `/${$ref.split("/").at(-1)}`.toLowerCase();
    const meant =
      guesses-- > 0 && defined.find((ref) => ref.toLowerCase().endsWith(tail) && resolveRef(root, ref));
    return {
      path,
      at: ["$ref"],
      message: isLocal
        ? `${show($ref)} points at nothing in this schema, so the model cannot know what belongs here.`
        : `${show($ref)} is outside this schema, and no provider fetches it. Copy it into "$defs".`,
      repair: isLocal && meant ? setKeyword("$ref", meant) : undefined,
      levels: isLocal ? {} : { "anthropic-strict": "error" },
    };
  });
}

export const CONSISTENCY_RULES: Rule[] = [
  {
    id: "broken-ref",
    levels: {
      ...everywhere("warning"),
      "openai-strict": "doubtful",
      "llama.cpp": "doubtful",
      mcp: "doubtful",
    },
    check: brokenReferences,
  },
  {
    id: "required-undeclared",
    levels: { ...everywhere("warning"), "openai-strict": "error", gemini: "error" },
    check: eachWith("required", (node) => {
      const declared = asObject(node.schema.properties);
      const undeclared = [...asArray(node.schema.required).entries()].filter(
        (entry): entry is [number, string] =>
          typeof entry[1] === "string" && !Object.hasOwn(declared, entry[1]),
      );
      if (undeclared.length === 0) return undefined;
      const isShared = sharesItsObject(node);
      const canRepair = !isShared && Object.keys(declared).length > 0;
      const repair = canRepair
        ? undeclaredRepair(
            node,
            undeclared.map(([, name]) => name),
          )
        : undefined;
      return undeclared.map(([index, name]) => ({
        at: ["required", index],
        message: `${show(name)} is required, but the "properties" beside it do not declare it.`,
        repair,
        levels: isShared ? { ...everywhere(null), "openai-strict": "error", gemini: "error" } : {},
      }));
    }),
  },
  {
    id: "contradictory-bounds",
    levels: everywhere("warning"),
    check: (tool) =>
      BOUNDS.flatMap(([low, high]) =>
        tool
          .having(low)
          .filter(({ schema }) => contradicts(schema, low, high))
          .map(({ schema, path }) => ({
            path,
            at: [low],
            message: `No value can meet both "${low}": ${show(schema[low])} and "${high}": ${show(schema[high])}.`,
          })),
      ),
  },
  {
    id: "rejected-enum-value",
    levels: everywhere("warning"),
    check: eachWith("enum", (node, { root }) => {
      const { enum: values, ...rest } = node.schema;
      if (!Array.isArray(values)) return undefined;
      if (values.length === 0)
        return { at: ["enum"], message: `The enum is empty, so ${nameOf(node)} can have no value.` };
      return rejections({ items: rest }, values, root).map(({ pointer, message }) => {
        const index = Number(fromPointer(pointer)[0]);
        return { at: ["enum", index], message: `${show(values[index])} can never be chosen: it ${message}.` };
      });
    }),
  },
  {
    id: "rejected-default",
    levels: everywhere("warning"),
    check: eachWith("default", ({ schema }, { root }) => {
      const [fault] = rejections(schema, schema.default ?? null, root);
      if (!fault) return undefined;
      const text = asText(schema.default).toLowerCase();
      const unquoted = /^(?:true|false|-?[\d.]+)$/.test(text) ? tryParseJson(text) : undefined;
      const isMeant = unquoted !== undefined && rejections(schema, unquoted, root).length === 0;
      const subject = fault.pointer ? fieldName(fault.pointer) : "it";
      return {
        at: ["default"],
        message: `A model that copies the default, ${show(schema.default)}, makes an invalid call: ${subject} ${fault.message}.`,
        repair: isMeant ? setKeyword("default", unquoted) : undefined,
      };
    }),
  },
];
