import { asArray, asObject, isObject, type Json, type JsonObject, type JsonPath } from "../../json/value";
import { typesOfValues } from "../../schema/keywords";
import { type SchemaNode, typesOf, valuesOf } from "../../schema/walk";
import { among } from "../repairs/keywords";
import { replaceKey, setKeyword } from "../repairs/objects";
import {
  eachSchema,
  eachWith,
  type Levels,
  nameOf,
  type Problem,
  type Repair,
  type Rule,
  show,
} from "../rule";
import { ollamaReads } from "./local-servers";

export const hasType = (schema: JsonObject, type: string): boolean =>
  typesOf(schema).some((name) => name.toLowerCase() === type);

/** The places where a schema describes a value by itself. */
const describesValue = among("properties items prefixItems anyOf oneOf $defs definitions");
const TYPED_BY = ["type", "$ref", "anyOf", "oneOf", "allOf"];

function untyped(node: SchemaNode): Omit<Problem, "path"> | undefined {
  const { schema } = node;
  const isTyped = TYPED_BY.some((keyword) => schema[keyword] !== undefined);
  if (schema.type === undefined && schema.properties !== undefined) {
    return {
      message: `There are "properties" in ${nameOf(node)}, but no "type": "object".`,
      repair: {
        ...setKeyword("type", "object"),
        ...(node.parent && { changesMeaning: "Only an object is now allowed." }),
      },
      levels: {
        gemini: "error",
        ...((isTyped || !node.parent) && { "openai-strict": null, "anthropic-strict": null }),
      },
    };
  }
  if (isTyped || !describesValue(node.keyword ?? "")) return undefined;
  const message = `There is no "type" for ${nameOf(node)}.`;
  const types = typesOfValues(valuesOf(schema));
  if (types.length > 0) {
    const repair = setKeyword("type", types.length === 1 ? types.join() : types);
    return { message, repair, levels: { "openai-strict": "doubtful", "anthropic-strict": null } };
  }
  if (schema.items === undefined)
    return {
      message: `${message} "Any value" cannot be said here: name its types, or take it as a string of JSON.`,
    };
  return {
    message,
    repair: { ...setKeyword("type", "array"), changesMeaning: "Only a list is now allowed." },
  };
}

function booleanSchemasIn(schema: JsonObject): JsonPath[] {
  const paths: JsonPath[] = typeof schema.items === "boolean" ? [["items"]] : [];
  for (const [name, value] of Object.entries(asObject(schema.properties)))
    if (typeof value === "boolean") paths.push(["properties", name]);
  return paths;
}

function renameParameter(name: string, to: string): Repair {
  return {
    title: `Rename ${show(name)} to ${show(to)}`,
    changesMeaning: "The argument will come under the new name.",
    apply(schema) {
      const properties = asObject(schema.properties);
      if (Object.hasOwn(properties, to)) return;
      replaceKey(properties, name, { [to]: properties[name] });
      if (Array.isArray(schema.required))
        schema.required = schema.required.map((old) => (old === name ? to : old));
    },
  };
}

/** Renaming keeps the order of the properties, which takes time in line with their number. */
const MAX_RENAMED_AMONG = 500;

function parameterNames(id: string, levels: Levels, form: RegExp, words: string, renames: boolean): Rule {
  const check: Rule["check"] = ({ root, isReferenced }) => {
    const properties = asObject(root.properties);
    const names = Object.keys(properties);
    return names
      .filter((name) => !form.test(name))
      .map((name) => {
        const to = name
          .replace(/[^\w.-]+/g, " ")
          .trim()
          .replaceAll(" ", "_")
          .slice(0, 64);
        const isFree =
          to && !Object.hasOwn(properties, to) && !isReferenced(["parameters", "properties", name]);
        return {
          path: ["parameters"],
          at: ["properties", name],
          onKey: true,
          message: `A parameter's name is 1 to 64 ${words}, and ${show(name)} is not.`,
          repair:
            renames && isFree && names.length <= MAX_RENAMED_AMONG ? renameParameter(name, to) : undefined,
        };
      });
  };
  return { id, levels, check };
}

const isNever = (branch: Json): boolean =>
  isObject(branch) && Object.keys(branch).length === 1 && show(branch.not) === "{}";

export const STRUCTURE_RULES: Rule[] = [
  {
    id: "impossible-branch",
    levels: { "openai-strict": "warning", "anthropic-strict": "warning", gemini: "warning" },
    check: eachWith("anyOf", ({ schema, path }, { isReferenced }) => {
      const branches = asArray(schema.anyOf);
      if (!branches.some(isNever) || branches.every(isNever)) return undefined;
      const repair: Repair = {
        title: 'Remove the branch {"not": {}}',
        apply(object) {
          object.anyOf = asArray(object.anyOf).filter((branch) => !isNever(branch));
        },
      };
      return {
        at: ["anyOf", branches.findIndex(isNever)],
        message: 'No value fits the branch {"not": {}}, which is how Zod writes undefined.',
        repair: isReferenced([...path, "anyOf"]) ? undefined : repair,
      };
    }),
  },
  {
    id: "untyped",
    levels: { "openai-strict": "error", "anthropic-strict": "doubtful", gemini: "doubtful" },
    check: eachSchema(untyped),
  },
  {
    id: "array-items",
    levels: { openai: "error", gemini: "error" },
    check: eachSchema((node) => {
      if (node.schema.items !== undefined || !hasType(node.schema, "array")) return undefined;
      const message = `An array needs "items", and ${nameOf(node)} does not say what it holds.`;
      // Where every schema needs a type, "items": {} would only move the fault.
      const repair = { ...setKeyword("items", {}), only: "openai" as const };
      return { message, repair };
    }),
  },
  {
    id: "boolean-schema",
    levels: { "openai-strict": "doubtful", "anthropic-strict": "error", gemini: "error", ollama: "error" },
    check: eachSchema((node) =>
      booleanSchemasIn(node.schema).map((at) => ({
        at,
        message: "A schema here must be an object, not true or false.",
        levels: {
          ...(at[0] === "items" && { "anthropic-strict": "doubtful" }),
          ...((at[0] === "items" || !ollamaReads(node, "properties")) && { ollama: null }),
        },
      })),
    ),
  },
  parameterNames(
    "anthropic-parameter-name",
    { anthropic: "error" },
    /^[\w.-]{1,64}$/,
    "letters, digits or _ . -",
    true,
  ),
  parameterNames(
    "gemini-parameter-name",
    { gemini: "doubtful" },
    /^[a-zA-Z_]\w{0,63}$/,
    "letters, digits or _, with no digit first",
    false,
  ),
];
