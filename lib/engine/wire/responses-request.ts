import type { Setup } from "../board/snapshots";
import { asArray, asObject, type Json, type JsonObject } from "../json/value";
import { asResponsesTool, type Definition } from "../tools/definition";
import { chatMessages } from "./chat-request";
import type { Entry, History } from "./history";
import { responsesToolChoice } from "./tool-choice";
import { inputToMessages, messagesToItems } from "./translate";

export function responsesRequest(setup: Setup, { raw, entries }: History, tools: Definition[]): JsonObject {
  const { settings } = setup;
  return {
    model: setup.model || undefined,
    instructions: raw ? raw.body.instructions : setup.system.trim() ? setup.system : undefined,
    input: [...(raw ? rawItems(raw) : []), ...entries.flatMap(itemsOf)],
    ...(tools.length > 0 && {
      tools: tools.map(asResponsesTool),
      tool_choice: responsesToolChoice(setup.toolChoice),
      parallel_tool_calls: settings.parallelToolCalls,
    }),
    temperature: settings.temperature,
    max_output_tokens: settings.outputLimit,
    reasoning: settings.reasoningEffort && { effort: settings.reasoningEffort },
    // Otherwise the provider keeps the conversation.
    store: false,
    stream: settings.stream || undefined,
  };
}

function rawItems({ api, body, own }: NonNullable<History["raw"]>): Json[] {
  if (api === "chat") return messagesToItems(asArray(body.messages));
  return own && Array.isArray(body.input)
    ? body.input
    : messagesToItems(inputToMessages({ input: body.input }));
}

function itemsOf(entry: Entry): JsonObject[] {
  const plain = messagesToItems(chatMessages(entry));
  const items = entry.kind === "model" ? asArray(entry.echo).map(asObject) : [];
  // Reasoning that led to nothing, as the output limit leaves it, is refused without an item after it.
  const output = items.slice(0, items.findLastIndex((item) => item.type !== "reasoning") + 1);
  if (output.length === 0) return plain;
  const calls = plain.filter((item) => item.type === "function_call");
  // With store: false, an id is looked up and "not found" unless its reasoning travels with it.
  const isUnresolvable = output.some(
    (item) => item.type === "reasoning" && !item.encrypted_content && !asArray(item.content).length,
  );
  const echoed = output.map((item) => ({
    ...item,
    ...(item.type === "function_call" && calls.shift()),
    ...(isUnresolvable && { id: undefined }),
  }));
  return [...echoed, ...calls, ...plain.filter((item) => item.type === "function_call_output")];
}
