import type { Board, Call, ModelTurn, Turn, UserTurn } from "../../board/format";
import { modelTurn, userTurn } from "../../board/turns";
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
import { fail, type Outcome, ok } from "../../outcome";
import { type ChatEntry, isBlank, isPlainText, omit, withoutBlanks } from "./chat-form";

export type Chain = Pick<Board, "system" | "turns"> & { systemRole?: UserTurn["role"] };

/** The turns of a sound history, or the index of the first message that turns cannot hold. */
export function chainOf(entries: ChatEntry[], instructions: string): Outcome<Chain, number> {
  const chain: Chain = { system: instructions, turns: [] };
  for (const [index, entry] of entries.entries()) {
    const { role, content } = entry.message;
    const last = chain.turns.at(-1);
    const parent = last?.id ?? null;
    if (role === "assistant") {
      const turn = replyOf(entry, parent);
      if (!turn) return fail(entry.from);
      chain.turns.push(turn);
    } else if (role === "tool" || role === "function") {
      if (!answer(last, entry.message)) return fail(entry.from);
    } else {
      const isInstruction = role === "system" || role === "developer";
      const said = textAndParts(content);
      if (!said || !(isInstruction || role === "user") || hasOtherFields(entry.message, ["role", "content"]))
        return fail(entry.from);
      if (isInstruction && index === 0 && !chain.system && said.text && isOneText(content))
        Object.assign(chain, { system: said.text, systemRole: role });
      else
        chain.turns.push({ ...userTurn(parent, ""), at: undefined, ...said, ...(isInstruction && { role }) });
    }
  }
  return ok(chain);
}

const hasOtherFields = (object: JsonObject, known: string[]): boolean =>
  Object.keys(withoutBlanks(omit(object, known))).length > 0;

const isOneText = (content: Json | undefined): boolean =>
  !Array.isArray(content) || (content.length === 1 && isPlainText(content[0]));

const textsOf = (list: Json | undefined, ...keys: string[]): string[] =>
  asArray(list).flatMap((part) => keys.map((key) => asText(asObject(part)[key])).filter(Boolean));

function textAndParts(content: Json | undefined): { text: string; parts?: string } | undefined {
  if (typeof content === "string") return { text: content };
  if (!Array.isArray(content)) return undefined;
  const text = textsOf(content, "text").join("\n");
  return isOneText(content) ? { text } : { text, parts: stringifyJson(content) };
}

const jsonOrNothing = (fields: JsonObject): string | undefined =>
  Object.keys(fields).length > 0 ? stringifyJson(fields) : undefined;

/** Fields that we model, and those that SDKs leave on a reply although no server wants them back. */
const REPLY_FIELDS = ["role", "content", "refusal", "tool_calls", "function_call", "annotations", "parsed"];

function replyOf({ message, reasoning, echo }: ChatEntry, parent: string | null): ModelTurn | undefined {
  const { content, refusal, tool_calls, function_call } = message;
  const isText = (part: Json): boolean => isPlainText(part) || asObject(part).type === "refusal";
  const readable = Array.isArray(content)
    ? content.every(isText)
    : isBlank(content) || typeof content === "string";
  const written =
    isBlank(tool_calls) && function_call ? [{ id: newId(), function: function_call }] : tool_calls;
  const calls = asArray(written).map(callOf);
  if (!readable || message.name || !(isBlank(written) || Array.isArray(written))) return undefined;
  if (!calls.every((call) => call !== undefined)) return undefined;
  // An empty reasoning field stays: some servers require it.
  const opaque = Object.entries(omit(message, REPLY_FIELDS)).filter(([, value]) => value !== null);
  return modelTurn(parent, {
    at: undefined,
    text: asText(content) + textsOf(content, "text", "refusal").join("") + asText(refusal),
    reasoning:
      reasoning ||
      asText(message.reasoning_content) ||
      asText(message.reasoning) ||
      textsOf(message.reasoning_details, "text", "summary").join("\n\n"),
    calls,
    echo: echo ? stringifyJson(echo) : jsonOrNothing(Object.fromEntries(opaque)),
  });
}

function callOf(written: Json): Call | undefined {
  const call = asObject(written);
  const fn = call.function;
  if (!isObject(fn) || hasOtherFields(fn, ["name", "arguments", "parsed_arguments"])) return undefined;
  return {
    id: newId(),
    serverId: asText(call.id),
    name: asText(fn.name),
    arguments: asText(fn.arguments),
    echo: jsonOrNothing(withoutBlanks(omit(call, ["id", "type", "function", "index"]))),
  };
}

/** Puts a result inside its call, and says whether it fitted. The function's name adds nothing to that. */
function answer(turn: Turn | undefined, message: JsonObject): boolean {
  const isLegacy = message.role === "function";
  const call = (turn?.kind === "model" ? turn.calls : []).find(
    (call) =>
      !call.result && (isLegacy ? call.name === message.name : call.serverId === message.tool_call_id),
  );
  const said = textAndParts(message.content ?? "");
  if (!call || !said || hasOtherFields(message, ["role", "content", "tool_call_id", "name"])) return false;
  call.result = { ...said, source: "imported" };
  return true;
}
