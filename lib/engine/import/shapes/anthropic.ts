import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../../json/value";
import {
  assistantMessage,
  type ChatEntry,
  type Converted,
  chatCall,
  contentOf,
  dataPart,
  namedChoice,
  omit,
  textPart,
  withoutBlanks,
} from "./chat-form";

const OWN_FIELDS = ["system", "anthropic_version", "stop_sequences"];
const SHARED_FIELDS = ["model", "max_tokens", "temperature", "top_p", "stream"];

/** Both APIs have `messages`, so it takes something that only Anthropic's has. */
export function isAnthropic(body: JsonObject): boolean {
  const messages = asArray(body.messages).map(asObject);
  if (messages.some((message) => message.role === "tool" || message.tool_calls)) return false;
  const isOwnBlock = (block: Json): boolean => {
    const { type, source, signature } = asObject(block);
    return /^(?:tool_use|tool_result|redacted_thinking)$/.test(asText(type)) || Boolean(source || signature);
  };
  const tools = asArray(body.tools).map(asObject);
  if (messages.some((message) => asArray(message.content).some(isOwnBlock))) return true;
  if (tools.some((tool) => tool.function)) return false;
  return (
    OWN_FIELDS.some((field) => field in body) ||
    tools.some((tool) => tool.input_schema) ||
    /^(?:auto|any|tool|none)$/.test(asText(asObject(body.tool_choice).type))
  );
}

/** `leftOut` collects the names of what Chat Completions has no place for. */
export function fromAnthropic(body: JsonObject, leftOut: Set<string>): Converted {
  const choice = asObject(body.tool_choice);
  const fields = withoutBlanks({
    ...Object.fromEntries(SHARED_FIELDS.map((field) => [field, body[field]])),
    stop: body.stop_sequences,
    reasoning_effort: asObject(body.output_config).effort,
    tool_choice:
      choice.type === "tool" ? namedChoice(choice.name) : choice.type === "any" ? "required" : choice.type,
    parallel_tool_calls: "disable_parallel_tool_use" in choice ? !choice.disable_parallel_tool_use : null,
  });
  const known = [...OWN_FIELDS, ...SHARED_FIELDS, "messages", "tools", "tool_choice", "output_config"];
  const unknown = { ...omit(body, known), ...omit(asObject(body.output_config), ["effort"]) };
  for (const field of Object.keys(unknown)) leftOut.add(field);

  const system = blocksOf(body.system, leftOut).map((block) => asText(block.text));
  const entries = asArray(body.messages).flatMap((message, from) =>
    entriesOf(asObject(message), from, leftOut),
  );
  if (system.length > 0)
    entries.unshift({ message: { role: "system", content: system.join("\n\n") }, from: 0 });
  return { entries, fields };
}

function blocksOf(content: Json | undefined, leftOut: Set<string>): JsonObject[] {
  if (typeof content === "string") return content ? [textPart(content)] : [];
  return asArray(content).map((item) => {
    const block = asObject(item);
    for (const field of ["cache_control", "citations", "is_error", "signature"])
      if (block[field]) leftOut.add(field);
    return omit(block, ["cache_control"]);
  });
}

function entriesOf({ role, content }: JsonObject, from: number, leftOut: Set<string>): ChatEntry[] {
  const blocks = blocksOf(content, leftOut);
  if (role === "assistant") return [{ from, ...replyOf(blocks, leftOut) }];
  // The order is kept, since Anthropic too refuses a result that comes after other content.
  const messages: JsonObject[] = [];
  let parts: Json[] = [];
  const flush = (): void => {
    messages.push({ role, content: contentOf(parts) });
    parts = [];
  };
  for (const block of blocks) {
    if (block.type !== "tool_result") {
      parts.push(chatPart(block));
      continue;
    }
    if (parts.length > 0) flush();
    const isBlocks = typeof (block.content ?? "") === "string" || Array.isArray(block.content);
    const result = isBlocks ? contentOf(blocksOf(block.content, leftOut).map(chatPart)) : block.content;
    messages.push({ role: "tool", tool_call_id: block.tool_use_id, content: result });
  }
  if (parts.length > 0 || messages.length === 0) flush();
  return messages.map((message) => ({ message, from }));
}

function replyOf(blocks: JsonObject[], leftOut: Set<string>): Omit<ChatEntry, "from"> {
  const parts: Json[] = [];
  const calls: Json[] = [];
  const thoughts: string[] = [];
  for (const block of blocks) {
    if (block.type === "tool_use")
      calls.push(chatCall(block.id, block.name, stringifyJson(block.input ?? {})));
    else if (block.type === "thinking") thoughts.push(asText(block.thinking));
    else if (block.type === "redacted_thinking") leftOut.add(block.type);
    else parts.push(chatPart(block));
  }
  return { message: assistantMessage(parts, calls), reasoning: thoughts.join("\n\n") };
}

function chatPart(block: JsonObject): JsonObject {
  const { type, source } = block;
  if (type === "text") return textPart(block.text);
  if (!isObject(source)) return block;
  if (source.type === "base64") return dataPart(asText(source.media_type), asText(source.data));
  if (source.type === "text") return textPart(source.data);
  if (source.type === "file") return { type: "file", file: { file_id: source.file_id } };
  return type === "image" ? { type: "image_url", image_url: { url: source.url } } : block;
}
