import type { Json, JsonObject } from "../json/value";
import { asChatTool, asResponsesTool, type Definition } from "../tools/definition";

export const TOOL_FORMATS = ["chat", "responses", "anthropic", "gemini", "mcp"] as const;
export type ToolFormat = (typeof TOOL_FORMATS)[number];

/** Anthropic and MCP require a schema even of a tool that takes nothing. */
const schemaOf = (fn: JsonObject): Json => fn.parameters ?? { type: "object", properties: {} };

/** OpenAI's forms allow null for an absent field, and the others do not. */
const present = (fields: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== null));

const ENVELOPES: Record<ToolFormat, (definition: Definition) => JsonObject> = {
  chat: asChatTool,
  responses: asResponsesTool,
  anthropic: ({ name, fn }) =>
    present({ name, description: fn.description, input_schema: schemaOf(fn), strict: fn.strict }),
  gemini: ({ name, fn }) => present({ name, description: fn.description, parameters: fn.parameters }),
  mcp: ({ name, fn }) => present({ name, description: fn.description, inputSchema: schemaOf(fn) }),
};

/** The value of `tools` in that provider's request, or in MCP's list. Schemas are not touched. */
export function exportTools(definitions: Definition[], format: ToolFormat): Json[] {
  const tools = definitions.map(ENVELOPES[format]);
  return format === "gemini" && tools.length > 0 ? [{ functionDeclarations: tools }] : tools;
}
