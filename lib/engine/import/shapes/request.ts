import { type Api, type Board, newBoard, type Tool } from "../../board/format";
import { checkHistory, type HistoryFinding } from "../../history/check-history";
import { newId } from "../../id";
import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../../json/value";
import { contentText } from "../../tokens/estimate";
import { asChatTool, definitionsOf } from "../../tools/definition";
import { clip, listed } from "../../words";
import { dropCredentials } from "../credentials";
import { fromAnthropic, isAnthropic } from "./anthropic";
import { type ChatEntry, omit } from "./chat-form";
import { fromGemini } from "./gemini";
import { fromResponses, isResponsesItem } from "./responses";
import { readSettings } from "./settings";
import { TOOL_FIELDS } from "./tool-list";
import { chainOf } from "./turns";

export type ReadRequest = {
  board: Board;
  provider: string;
  model?: string;
  api?: Api;
  history: HistoryFinding[];
  /** For an index in a finding's path, the index among the messages as they were written. */
  writtenIndex: (index: number) => number;
};

export function isMessage(value: Json | undefined): boolean {
  if (!isObject(value)) return false;
  const hasContent = ["content", "parts", "tool_calls", "function_call"].some((field) => field in value);
  return (typeof value.role === "string" && hasContent) || isResponsesItem(value);
}

/** Where a request has its conversation. */
export function historyField(body: JsonObject): string | undefined {
  if (Array.isArray(body.messages)) return "messages";
  const hasContext = ["model", "tools", "instructions"].some((field) => field in body);
  if (Array.isArray(body.input) ? hasContext || body.input.some(isMessage) : asText(body.input) && hasContext)
    return "input";
  const hasParts = [body.contents].flat().some((content) => "parts" in asObject(content));
  return hasParts || (body.contents && hasContext) ? "contents" : undefined;
}

/** Where a request would have these messages. */
export const fieldFor = (messages: Json[]): string =>
  messages.some(isResponsesItem)
    ? "input"
    : messages.some((message) => "parts" in asObject(message) && !("content" in asObject(message)))
      ? "contents"
      : "messages";

/** A request in one of OpenAI's two forms. */
type Normal = { provider: string; api: Api; body: JsonObject; entries: ChatEntry[]; converted?: boolean };

function normalise(body: JsonObject, tools: Tool[], notes: string[]): Normal {
  const field = historyField(body);
  if (field === "input")
    return { provider: "Responses", api: "responses", body, entries: fromResponses(body.input) };
  if (field === "messages" && !isAnthropic(body)) {
    const entries = asArray(body.messages).map((message, from) => ({ message: asObject(message), from }));
    return { provider: "Chat Completions", api: "chat", body, entries };
  }
  const leftOut = new Set<string>();
  const { entries, fields } = (field === "messages" ? fromAnthropic : fromGemini)(body, leftOut);
  if (leftOut.size > 0)
    notes.push(`Left out, as Chat Completions has no place for them: ${listed(leftOut)}.`);
  const chatTools = definitionsOf(tools.map(({ source }) => source)).map(asChatTool);
  const messages = entries.map((entry) => entry.message);
  return {
    provider: field === "messages" ? "Anthropic" : "Gemini",
    api: "chat",
    body: { ...fields, messages, ...(chatTools.length > 0 && { tools: chatTools }) },
    entries,
    converted: true,
  };
}

export function readRequest(written: JsonObject, tools: Tool[], notes: string[]): ReadRequest {
  const { provider, api, body, entries, converted } = normalise(
    dropCredentials(written, notes),
    tools,
    notes,
  );
  const field = historyField(written);
  const writtenIndex = (index: number): number => (converted ? (entries[index]?.from ?? 0) : index);
  const history = checkHistory(body, (index) => `${field}[${writtenIndex(index)}]`);
  const instructions = api === "responses" ? asText(body.instructions) : "";
  const modelled = ["model", api === "chat" ? "messages" : "input", ...TOOL_FIELDS];
  const fields = omit(body, instructions ? [...modelled, "instructions"] : modelled);
  const asked = contentText(entries.find(({ message }) => message.role === "user")?.message.content);
  const name = asked.trim() ? `Imported: ${clip(asked.trim(), 60).replace(/\s+/g, " ")}` : "Imported request";
  const board = newBoard({ name, tools, ...readSettings(fields, api, notes) });

  const isBroken = history.some((finding) => finding.severity === "error" && !finding.waiting);
  const chain = isBroken ? undefined : chainOf(entries, instructions);
  if (chain?.ok) {
    const { system, systemRole, turns } = chain.value;
    Object.assign(board, { system, turns, settings: { ...board.settings, systemRole } });
  } else {
    const cause = chain
      ? `${field}[${chain.error}] holds something that a turn cannot`
      : "its history is broken";
    notes.push(`The request is kept whole, as one raw turn, because ${cause}.`);
    if (converted)
      notes.push(
        "That turn is in Chat Completions form, where the prompt and each result are messages, so its positions differ from these.",
      );
    // The raw turn sends its own prompt. This one is for exports, tests and new conversations.
    const opening = chainOf(entries.slice(0, 1), instructions);
    if (opening.ok) board.system = opening.value.system;
    board.turns = [{ kind: "raw", id: newId(), parent: null, api, body: stringifyJson(body, 2) }];
  }
  board.head = board.turns.at(-1)?.id ?? null;
  return { board, provider, model: asText(body.model) || undefined, api, history, writtenIndex };
}
