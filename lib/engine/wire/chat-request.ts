import type { Dialect } from "../board/format";
import type { Setup } from "../board/snapshots";
import { asArray, asObject, type Json, type JsonObject } from "../json/value";
import { asChatTool, type Definition } from "../tools/definition";
import { type Entry, type History, storedJson } from "./history";
import { chatToolChoice } from "./tool-choice";
import { inputToMessages, messagesToItems } from "./translate";

export function chatRequest(setup: Setup, { raw, entries }: History, tools: Definition[]): JsonObject {
  const { settings, dialect } = setup;
  const system = setup.system.trim()
    ? [{ role: settings.systemRole ?? "system", content: setup.system }]
    : [];
  return {
    model: setup.model || undefined,
    messages: [
      ...(raw ? rawMessages(raw) : system),
      ...entries.flatMap((entry) => chatMessages(entry, dialect)),
    ],
    // With no tools, servers refuse all three of these.
    ...(tools.length > 0 && {
      tools: tools.map(asChatTool),
      tool_choice: chatToolChoice(setup.toolChoice),
      parallel_tool_calls: settings.parallelToolCalls,
    }),
    temperature: settings.temperature,
    [dialect.outputLimitName]: settings.outputLimit,
    reasoning_effort: settings.reasoningEffort,
    ...(settings.stream && {
      stream: true,
      stream_options: dialect.streamUsage ? { include_usage: true } : undefined,
    }),
  };
}

function rawMessages({ api, body, own }: NonNullable<History["raw"]>): Json[] {
  if (api === "responses") return inputToMessages(body);
  return own ? asArray(body.messages) : inputToMessages({ input: messagesToItems(asArray(body.messages)) });
}

export function chatMessages(entry: Entry, dialect?: Dialect): JsonObject[] {
  if (entry.kind === "user") return [{ role: entry.role, content: entry.content }];
  const { own, text, calls } = entry;
  const standIn = (echo: string | undefined): JsonObject => (own ? {} : asObject(storedJson(echo)));
  const toolCalls = calls.map((call) => ({
    id: call.id,
    type: "function",
    function: { name: call.name, arguments: call.arguments },
    ...standIn(dialect?.foreignCallEcho),
    ...call.echo,
  }));
  const reply = {
    role: "assistant",
    // Bedrock refuses "" beside calls, and Ollama refuses null without them.
    content: text || (calls.length > 0 ? null : ""),
    tool_calls: calls.length > 0 ? toolCalls : undefined,
    ...standIn(dialect?.foreignTurnEcho),
    ...asObject(entry.echo),
  };
  return [reply, ...calls.map((call) => ({ role: "tool", tool_call_id: call.id, content: call.result }))];
}
