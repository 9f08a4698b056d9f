// What the strict modes of OpenAI and Anthropic share.
import { asArray, asObject, type JsonObject } from "../../json/value";
import type { SchemaNode } from "../../schema/walk";
import { moveToDescription } from "../repairs/objects";
import { eachSchema, eachWith, nameOf, type Rule, show } from "../rule";
import { sharesItsObject } from "./consistency";
import { hasType } from "./structure";

const FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

export const isObjectSchema = (schema: JsonObject): boolean =>
  hasType(schema, "object") || (schema.type === undefined && schema.properties !== undefined);

const hasProperties = (schema: JsonObject): boolean => Object.keys(asObject(schema.properties)).length > 0;

/** Why closing the object would take away what it is for. A root without properties is a tool without arguments. */
function whyOpen(node: SchemaNode): string | undefined {
  const { schema, parent } = node;
  const needsSome = parent || asArray(schema.required).length > 0;
  if (schema.additionalProperties !== undefined || (needsSome && !hasProperties(schema)))
    return "It is free-form, which strict mode cannot say: declare its properties, or take it as a list of key and value pairs or a string of JSON.";
  return sharesItsObject(node)
    ? "Closing it would shut out what the schemas around it declare: make them one object."
    : undefined;
}

export const STRICT_RULES: Rule[] = [
  {
    id: "strict-format",
    levels: { "openai-strict": "error", "anthropic-strict": "doubtful" },
    check: eachWith("format", (node) => {
      const { format } = node.schema;
      if (typeof format !== "string" || FORMATS.includes(format) || !hasType(node.schema, "string"))
        return undefined;
      return {
        at: ["format"],
        message: `Strict mode does not know the format ${show(format)}. It knows ${FORMATS.join(", ")}.`,
        repair: moveToDescription(node, "format"),
        levels: format === "uri" ? { "anthropic-strict": null } : {},
      };
    }),
  },
  {
    id: "strict-open-object",
    levels: { "openai-strict": "error", "anthropic-strict": "error" },
    check: eachSchema((node) => {
      const { schema } = node;
      if (!isObjectSchema(schema) || schema.additionalProperties === false) return undefined;
      const obstacle = whyOpen(node);
      const repair = {
        title: `Close ${nameOf(node)} with "additionalProperties": false`,
        changesMeaning: "Undeclared properties are no longer allowed.",
        apply: (object: JsonObject) => Object.assign(object, { additionalProperties: false }),
      };
      return {
        at: schema.additionalProperties === undefined ? [] : ["additionalProperties"],
        message: `Strict mode needs "additionalProperties": false on ${nameOf(node)}, as on every object.${obstacle ? ` ${obstacle}` : ""}`,
        repair: obstacle ? undefined : repair,
      };
    }),
  },
  {
    id: "strict-empty-object",
    levels: { "openai-strict": "warning", "anthropic-strict": "warning" },
    check: eachWith("additionalProperties", (node) =>
      node.keyword === "properties" &&
      node.schema.additionalProperties === false &&
      !hasProperties(node.schema)
        ? {
            message: `The model can only send {} for ${nameOf(node)}, which is closed and has no properties.`,
          }
        : undefined,
    ),
  },
];
