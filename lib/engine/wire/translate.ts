// Between Chat Completions messages and Responses items. Opaque data never survives the trip.
import { asArray, asObject, asText, type Json, type JsonObject } from "../json/value";
import { contentText } from "../tokens/estimate";

export function messagesToItems(messages: Json[]): JsonObject[] {
  return messages.map(asObject).flatMap(({ role, content, tool_calls, tool_call_id }): JsonObject[] => {
    if (role === "tool")
      return [
        { type: "function_call_output", call_id: tool_call_id, output: mapParts(content, toInputPart) },
      ];
    if (role !== "assistant") return [{ role, content: mapParts(content, toInputPart) }];
    const calls = asArray(tool_calls)
      .map(asObject)
      .map((call) => {
        const fn = asObject(call.function);
        return { type: "function_call", call_id: call.id, name: fn.name, arguments: fn.arguments };
      });
    const text = contentText(content);
    // llama.cpp knows an assistant's message only by its type.
    return [...(text || calls.length === 0 ? [{ type: "message", role, content: text }] : []), ...calls];
  });
}

/** The history of a Responses request, its instructions included. */
export function inputToMessages({ instructions, input }: JsonObject): JsonObject[] {
  const messages: JsonObject[] = instructions ? [{ role: "system", content: instructions }] : [];
  const items = typeof input === "string" ? [{ role: "user", content: input }] : asArray(input);
  for (const item of items.map(asObject)) {
    if (item.type === "function_call") {
      if (messages.at(-1)?.role !== "assistant") messages.push({ role: "assistant", content: null });
      const message = asObject(messages.at(-1));
      const call = {
        id: item.call_id,
        type: "function",
        function: { name: item.name, arguments: item.arguments },
      };
      message.tool_calls ??= [];
      asArray(message.tool_calls).push(call);
    } else if (item.type === "function_call_output") {
      messages.push({ role: "tool", tool_call_id: item.call_id, content: mapParts(item.output, toChatPart) });
    } else if (item.role) messages.push({ role: item.role, content: mapParts(item.content, toChatPart) });
  }
  return messages;
}

/** A Responses request in Chat Completions form, as far as a model's input goes. */
export function asChatRequest(body: JsonObject): JsonObject {
  if (body.input === undefined) return body;
  const wrap = (value: Json): Json => {
    const { type, ...fn } = asObject(value);
    return type === "function" ? { type, function: fn } : value;
  };
  const choice = asObject(body.tool_choice);
  const subset = {
    type: "allowed_tools",
    allowed_tools: { mode: choice.mode, tools: asArray(choice.tools).map(wrap) },
  };
  return {
    ...body,
    messages: inputToMessages(body),
    tools: body.tools && asArray(body.tools).map(wrap),
    tool_choice: choice.type === "allowed_tools" ? subset : body.tool_choice && wrap(body.tool_choice),
    max_tokens: body.max_output_tokens,
  };
}

const mapParts = (content: Json | undefined, change: (part: JsonObject) => JsonObject): Json =>
  Array.isArray(content) ? content.map(asObject).map(change) : (content ?? "");

function toInputPart(part: JsonObject): JsonObject {
  if (part.type === "text") return { type: "input_text", text: part.text };
  if (part.type === "file") return { type: "input_file", ...asObject(part.file) };
  if (part.type !== "image_url") return part;
  const { url = part.image_url, detail = "auto" } = asObject(part.image_url);
  return { type: "input_image", image_url: url, detail };
}

function toChatPart(part: JsonObject): JsonObject {
  const { type, ...fields } = part;
  if (/^(in|out)put_text$/.test(asText(type))) return { type: "text", text: part.text };
  if (type === "input_file") return { type: "file", file: fields };
  if (type !== "input_image" || !part.image_url) return part;
  return { type: "image_url", image_url: { url: part.image_url, detail: part.detail } };
}
