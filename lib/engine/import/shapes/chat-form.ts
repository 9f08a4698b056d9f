import { asObject, asText, type Json, type JsonObject } from "../../json/value";

/** A message in Chat Completions form, which every provider's history passes through. */
export type ChatEntry = {
  message: JsonObject;
  /** The index of the message that it was made from. */
  from: number;
  /** Where that form has no place for them. */
  reasoning?: string;
  echo?: Json;
};

/** Another provider's request in Chat Completions form: its messages, and its other fields but the tools. */
export type Converted = { entries: ChatEntry[]; fields: JsonObject };

export const isBlank = (value: Json | undefined): boolean =>
  value === undefined || value === null || (Array.isArray(value) && value.length === 0);

export const omit = (object: JsonObject, keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

export const withoutBlanks = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => !isBlank(value)));

export const textPart = (text: Json | undefined): JsonObject => ({ type: "text", text: asText(text) });

export const isPlainText = (part: Json | undefined): boolean =>
  asObject(part).type === "text" && Object.keys(withoutBlanks(asObject(part))).length === 2;

/** One text alone is a string, as most servers and people expect. */
export const contentOf = (parts: Json[]): Json =>
  parts.length <= 1 && parts.every(isPlainText) ? asText(asObject(parts[0]).text) : parts;

export function dataPart(mediaType: string, base64: string): JsonObject {
  const url = `data:${mediaType};base64,${base64}`;
  const [kind, format = ""] = mediaType.split("/");
  if (kind === "image") return { type: "image_url", image_url: { url } };
  if (kind === "audio")
    return { type: "input_audio", input_audio: { data: base64, format: format === "mpeg" ? "mp3" : format } };
  return { type: "file", file: { filename: `file.${format}`, file_data: url } };
}

export const chatCall = (
  id: Json | undefined,
  name: Json | undefined,
  args: Json | undefined,
): JsonObject => ({
  id,
  type: "function",
  function: { name, arguments: args },
});

export const assistantMessage = (parts: Json[], calls: Json[]): JsonObject => ({
  role: "assistant",
  content: parts.length === 0 && calls.length > 0 ? null : contentOf(parts),
  ...(calls.length > 0 && { tool_calls: calls }),
});

export const namedChoice = (name: Json | undefined): JsonObject => ({ type: "function", function: { name } });
