import { asArray, asObject, asText, type Json, type JsonObject } from "../../json/value";
import { assistantMessage, type ChatEntry, chatCall, omit, textPart, withoutBlanks } from "./chat-form";

/** Besides its messages: what a model's reply consists of, the calls of tools that OpenAI runs included. */
const REPLY_ITEM =
  /^(?:reasoning|mcp_list_tools|(?:function|mcp|web_search|file_search|code_interpreter|image_generation)_call)$/;
const BOOKKEEPING = ["type", "id", "status"];

export const isResponsesItem = (value: Json): boolean => {
  const { type, content } = asObject(value);
  return (
    REPLY_ITEM.test(asText(type)) ||
    /_call(?:_output)?$|^item_reference$/.test(asText(type)) ||
    asArray(content).some((part) =>
      /^(?:input_(?:text|image|file)|output_text)$/.test(asText(asObject(part).type)),
    )
  );
};

/** Responses input in Chat Completions form. An item that has no such form passes through as it is. */
export function fromResponses(input: Json | undefined): ChatEntry[] {
  if (typeof input === "string") return [{ message: { role: "user", content: input }, from: 0 }];
  const groups: { items: JsonObject[]; from: number }[] = [];
  for (const [from, item] of asArray(input).map(asObject).entries()) {
    const items = groups.at(-1)?.items ?? [];
    const [first] = items;
    const isSecondText = items.length === 1 && first?.role && item.role;
    if (first && isFromModel(first) && isFromModel(item) && !isSecondText) items.push(item);
    else groups.push({ items: [item], from });
  }
  return groups.map(({ items, from }) => {
    const [first = {}] = items;
    return { from, ...(isFromModel(first) ? replyOf(items) : { message: messageOf(first) }) };
  });
}

const isFromModel = (item: JsonObject): boolean =>
  item.role === "assistant" || REPLY_ITEM.test(asText(item.type));

function messageOf(item: JsonObject): JsonObject {
  const convert = (content: Json | undefined): Json | undefined =>
    Array.isArray(content) ? content.map(chatPart) : content;
  const { call_id, output, ...rest } = omit(item, BOOKKEEPING);
  if (item.type === "function_call_output")
    return { ...rest, role: "tool", tool_call_id: call_id, content: convert(output) };
  // A file that is given by its URL, or an image by its id, has no Chat Completions form.
  const parts = asArray(item.content).map(chatPart);
  return parts.some((part) => /^input_(?:image|file)$/.test(asText(asObject(part).type)))
    ? {}
    : { ...rest, content: convert(item.content) };
}

function chatPart(part: Json): Json {
  const { type, ...fields } = withoutBlanks(asObject(part));
  if (type === "input_text" || type === "output_text") return textPart(fields.text);
  if (type === "input_image" && fields.image_url)
    return { type: "image_url", image_url: withoutBlanks({ url: fields.image_url, detail: fields.detail }) };
  return type === "input_file" && !fields.file_url ? { type: "file", file: fields } : part;
}

function replyOf(items: JsonObject[]): Omit<ChatEntry, "from"> {
  const ofType = (type: string): JsonObject[] => items.filter((item) => item.type === type);
  const parts = items
    .filter((item) => item.role)
    .flatMap(({ content }) =>
      Array.isArray(content) ? content.map(chatPart) : content ? [textPart(content)] : [],
    );
  const calls = ofType("function_call").map((item) => chatCall(item.call_id, item.name, item.arguments));
  const reasoning = ofType("reasoning")
    .flatMap((item) => [...asArray(item.summary), ...asArray(item.content)])
    .map((part) => asText(asObject(part).text));
  const modelled = [...BOOKKEEPING, "role", "content", "call_id", "name", "arguments"];
  const isPlain = (item: JsonObject, index: number): boolean =>
    (item.role ? index === 0 : item.type === "function_call") &&
    Object.keys(withoutBlanks(omit(item, modelled))).length === 0;
  return {
    message: assistantMessage(parts, calls),
    reasoning: reasoning.join("\n\n"),
    echo: items.every(isPlain) ? undefined : items,
  };
}
