import { asArray, asObject, asText, isObject, type Json, type JsonObject } from "../../json/value";
import { walkSchema } from "../../schema/walk";
import { type Entry, entriesOf, type Found, type Literal, leafAt, spanOf } from "../literal";

/** A tool in a form that a board holds. `node` has the same form, with the places of the original. */
export type ReadTool = {
  value: JsonObject;
  node: Literal;
  provider: string;
  sideEffects?: boolean;
  /** Fields of another provider's envelope. */
  leftOut?: string[];
  note?: string;
};

/** Where each provider keeps the schema. */
const SCHEMA_FIELDS: Record<string, string> = {
  parameters: "",
  input_schema: "Anthropic",
  inputSchema: "MCP",
  parametersJsonSchema: "Gemini",
  parameters_json_schema: "Gemini",
};
const OWN_FIELDS = ["name", "description", "parameters", "strict"];
/** Beside the schema these are a slip, not an envelope, so they stay for the linter to see. */
const MISPLACED = ["required", "properties", "additionalProperties"];
const GEMINI_TYPE = /^(?:OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN|NULL)$/;
const LOWER_CASED = "Gemini's upper-case type names were lower-cased.";
const UNTITLED = "my_tool";

const schemaFieldOf = (tool: JsonObject): string | undefined =>
  Object.keys(SCHEMA_FIELDS).find((field) => isObject(tool[field]));

const isSchema = ({ type, properties, $ref }: JsonObject): boolean =>
  /^(?:object|dict)$/i.test(asText(type)) ||
  (type === undefined && typeof $ref === "string") ||
  (type === undefined && isObject(properties) && Object.values(properties).every(isObject));

/** Which form a value has. `declared` says that it stands where only a function can. */
export function toolForm(
  value: Json | undefined,
  declared = false,
): "wrapped" | "flat" | "bare" | "schema" | undefined {
  if (!isObject(value)) return undefined;
  // A call has a name and a function too, but arguments in place of a schema.
  if ("arguments" in value || "arguments" in asObject(value.function)) return undefined;
  if (isObject(value.function)) return "wrapped";
  const schemaField = schemaFieldOf(value);
  if (value.type === "function" && (!schemaField || schemaField === "parameters")) return "flat";
  const onlyOwnFields = Object.keys(value).every((key) => OWN_FIELDS.includes(key));
  if (typeof value.name === "string" && (schemaField || onlyOwnFields || declared)) return "bare";
  return isSchema(value) ? "schema" : undefined;
}

export function readTool({ value, node }: Found, declared = false): ReadTool | undefined {
  const form = toolForm(value, declared);
  const tool = asObject(value);
  if (form === "wrapped") return { value: tool, node, provider: "Chat Completions" };
  if (form === "flat") return { value: tool, node, provider: "Responses" };
  return form && (form === "bare" ? bareFunction(tool, node) : bareSchema(tool, node));
}

function bareFunction(tool: JsonObject, node: Literal): ReadTool {
  const schemaField = schemaFieldOf(tool) ?? "parameters";
  const renamed = (key: string): string => (key === schemaField ? "parameters" : key);
  const isKept = (key: string): boolean =>
    key === schemaField || (key !== "parameters" && [...OWN_FIELDS, ...MISPLACED].includes(key));
  const keys = Object.keys(tool);
  const value = Object.fromEntries(keys.filter(isKept).map((key) => [renamed(key), tool[key]]));
  const entries = entriesOf(node).flatMap((entry) =>
    isKept(entry.key) ? [{ ...entry, key: renamed(entry.key) }] : [],
  );
  const lowered = schemaField === "parameters" && lowerCaseTypes(value);
  const { readOnlyHint, destructiveHint } = asObject(tool.annotations);
  return {
    value,
    node: { kind: "object", entries, ...spanOf(node) },
    provider: lowered ? "Gemini" : (SCHEMA_FIELDS[schemaField] ?? ""),
    sideEffects: readOnlyHint === false || destructiveHint === true,
    leftOut: keys.filter((key) => !isKept(key) && key !== "type"),
    note: lowered ? LOWER_CASED : undefined,
  };
}

function bareSchema(schema: JsonObject, node: Literal): ReadTool {
  const nameField = ["name", "title"].find((field) => asText(schema[field]));
  const moved = [nameField, typeof schema.description === "string" && "description"].filter(Boolean);
  const parameters = Object.fromEntries(Object.entries(schema).filter(([key]) => !moved.includes(key)));
  const name = nameField ? schema[nameField] : UNTITLED;
  const value = {
    name,
    ...(moved.includes("description") && { description: schema.description }),
    parameters,
  };
  const entry = (key: string, from: string | undefined): Entry => ({
    keySpan: node,
    node: leafAt(node),
    ...entriesOf(node).findLast((written) => written.key === from),
    key,
  });
  const entries = [
    entry("name", nameField),
    entry("description", "description"),
    { key: "parameters", keySpan: node, node },
  ];
  const notes = [
    moved.length === 2 && `The schema's ${nameField} and description became the tool's name and description.`,
    moved.length === 1 && `The schema's ${moved[0]} became the tool's ${nameField ? "name" : "description"}.`,
    !nameField && `The schema has no title, so the tool is named ${UNTITLED}.`,
    lowerCaseTypes(value) && LOWER_CASED,
  ];
  return {
    value,
    node: { kind: "object", entries, ...spanOf(node) },
    provider: "JSON Schema",
    note: notes.filter(Boolean).join(" "),
  };
}

/** Gives the function a lower-cased copy of its schema, and says whether it needed one. */
function lowerCaseTypes(fn: JsonObject): boolean {
  const isUpper = (type: Json | undefined): type is string => GEMINI_TYPE.test(asText(type));
  const lower = (type: Json): Json => (isUpper(type) ? type.toLowerCase() : type);
  const hasUpper = ({ type }: JsonObject): boolean => isUpper(type) || asArray(type).some(isUpper);
  const schemas = new Set(
    walkSchema(fn.parameters)
      .map(({ schema }) => schema)
      .filter(hasUpper),
  );
  const copy = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isObject(value)) return value;
    const fields = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item ?? null)]));
    const { type = null } = fields;
    return schemas.has(value)
      ? { ...fields, type: Array.isArray(type) ? type.map(lower) : lower(type) }
      : fields;
  };
  if (schemas.size > 0) fn.parameters = copy(fn.parameters ?? null);
  return schemas.size > 0;
}
