import type { ToolChoice } from "../board/format";
import { asArray, asObject, asText, isObject, type Json, type JsonObject } from "../json/value";

/** `auto` is every server's default, and some refuse to be told it. */
export function chatToolChoice(choice: ToolChoice): Json | undefined {
  const named = (name: string): Json => ({ type: "function", function: { name } });
  if (choice.mode === "named") return named(choice.name);
  if (choice.mode !== "subset") return choice.mode === "auto" ? undefined : choice.mode;
  return {
    type: "allowed_tools",
    allowed_tools: { mode: choice.required ? "required" : "auto", tools: choice.names.map(named) },
  };
}

export function responsesToolChoice(choice: ToolChoice): Json | undefined {
  const named = (name: string): Json => ({ type: "function", name });
  if (choice.mode === "named") return named(choice.name);
  if (choice.mode !== "subset") return choice.mode === "auto" ? undefined : choice.mode;
  return {
    type: "allowed_tools",
    mode: choice.required ? "required" : "auto",
    tools: choice.names.map(named),
  };
}

/** A `tool_choice` of either API, or undefined where it is not a choice among functions. */
export function parseToolChoice(choice: Json | undefined): ToolChoice | undefined {
  if (choice === undefined || choice === null) return { mode: "auto" };
  if (choice === "auto" || choice === "none" || choice === "required") return { mode: choice };
  // Mistral's word for it.
  if (choice === "any") return { mode: "required" };
  if (!isObject(choice)) return undefined;
  if (choice.type !== "allowed_tools") {
    const name = functionName(choice);
    return name ? { mode: "named", name } : undefined;
  }
  const { mode, tools } = asObject(choice.allowed_tools ?? choice);
  const names = asArray(tools).map(functionName).filter(Boolean);
  return names.length > 0 ? { mode: "subset", names, required: mode === "required" } : undefined;
}

function functionName(reference: Json): string {
  const { type = "function", function: fn, name } = asObject(reference);
  return type === "function" ? asText(asObject(fn).name ?? name) : "";
}

export const readToolChoice = (request: JsonObject): ToolChoice =>
  parseToolChoice(request.tool_choice) ?? { mode: "auto" };
