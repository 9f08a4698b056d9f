import { newTool, type Tool } from "../../board/format";
import { offsetPastDepth } from "../../json/scan";
import { asObject, asText, isObject, type Json, type JsonObject } from "../../json/value";
import { MAX_DEPTH, MAX_TOOLS } from "../../limits";
import { clip, formatCount, listed, plural } from "../../words";
import { dropCredentials } from "../credentials";
import { child, childNode, type Found, itemsOf, type Literal, TOO_DEEP, Unreadable } from "../literal";
import { type ReadTool, readTool, toolForm } from "./tool";
import { toolSource } from "./tool-source";

/** `function` is how the Berkeley leaderboard's rows list theirs. */
export const TOOL_FIELDS = [
  "tools",
  "functions",
  "functionDeclarations",
  "function_declarations",
  "function",
];

/** The tools that Gemini runs itself are an object with one such key. */
const GEMINI_BUILT_IN =
  /^(?:google_?(?:search(?:_?retrieval)?|maps)|code_?execution|url_?context|computer_?use|file_?search|retrieval)$/i;

export type ToolList = {
  tools: Tool[];
  /** Each tool's function object, as it was written. */
  nodes: Literal[];
  /** Whose form they have, where they agree. */
  provider: string;
};

export const toolFieldsOf = (value: JsonObject): string[] =>
  TOOL_FIELDS.filter((field) => Array.isArray(value[field]) || (field === "tools" && isObject(value.tools)));

export function holdsTools(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(holdsTools);
  return isObject(value) && (toolForm(value) !== undefined || toolFieldsOf(value).length > 0);
}

/** Every function in these values: tools, lists of tools, or objects with such a list. */
export function readTools(holders: Found[], notes: string[]): ToolList {
  const read: ReadTool[] = [];
  const builtIn = new Set<string>();
  const collect = (found: Found, field: string): void => {
    if (Array.isArray(found.value)) {
      for (const item of itemsOf(found)) collect(item, field);
      return;
    }
    const isGemini = /declarations$/i.test(field);
    const tool = readTool(found, isGemini);
    if (tool) {
      read.push(isGemini ? { ...tool, provider: "Gemini" } : tool);
      if (read.length <= MAX_TOOLS) return;
      throw new Unreadable(found.node, `A board holds at most ${formatCount(MAX_TOOLS)} tools.`);
    }
    const value = asObject(found.value);
    const lists = toolFieldsOf(value);
    const kinds = Object.keys(value).filter((key) => GEMINI_BUILT_IN.test(key));
    if (
      lists.length === 0 &&
      /^[a-z]\w*$/.test(asText(value.type)) &&
      !("arguments" in value || value.function)
    )
      kinds.push(clip(asText(value.type), 40));
    if (lists.length + kinds.length === 0) throw new Unreadable(found.node, whyNoTool(found.value));
    for (const kind of kinds) builtIn.add(kind);
    for (const list of lists) collect(child(found, list), list);
  };
  for (const holder of holders) collect(holder, "");

  const leftOut = new Set(read.flatMap((tool) => tool.leftOut ?? []));
  const withEffects = read.filter((tool) => tool.sideEffects).length;
  notes.push(...new Set(read.flatMap((tool) => tool.note || [])));
  if (leftOut.size > 0) notes.push(`Left out, as no part of an OpenAI function: ${listed(leftOut)}.`);
  if (builtIn.size > 0) notes.push(`Left out, as tools that are not functions: ${listed(builtIn)}.`);
  if (withEffects > 0)
    notes.push(`Marked as having side effects, by MCP's hints: ${plural(withEffects, "tool")}.`);
  const providers = new Set(read.map((tool) => tool.provider));
  return {
    tools: read.map((tool) => boardTool({ ...tool, value: dropCredentials(tool.value, notes) })),
    nodes: read.map(({ value, node }) => (isObject(value.function) && childNode(node, "function")) || node),
    provider: providers.size === 1 ? [...providers].join() : "",
  };
}

function boardTool({ value, node, sideEffects = false }: ReadTool): Tool {
  const source = toolSource(value, node);
  const envelope = isObject(value.function) ? 2 : 1;
  if (offsetPastDepth(source, MAX_DEPTH + envelope) >= 0) throw new Unreadable(node, TOO_DEEP);
  return newTool(source, { sideEffects });
}

function whyNoTool(value: Json | undefined): string {
  if (!isObject(value)) return "This is not a tool: a tool is an object with a name and a schema.";
  if ("arguments" in value || isObject(value.function))
    return "This is a call to a tool, not its definition.";
  return typeof value.name === "string"
    ? "This is not a tool: it has a name, but no parameters, input_schema or inputSchema."
    : 'This is not a tool: it has no "name".';
}
