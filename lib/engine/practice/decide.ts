import type { PracticeReply } from "../board/format";
import { fingerprint } from "../id";
import { tryParseJson } from "../json/parse";
import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { isForcing } from "../loop/guards";
import { concrete, mainType } from "../schema/sample";
import { contentText } from "../tokens/estimate";
import { readToolChoice } from "../wire/tool-choice";
import { answerFrom, answerWithoutTools, type MadeCall } from "./answer";
import { fillArguments, type Memory } from "./fill-arguments";
import type { Misbehaviour } from "./misbehaviour";
import { pickTools } from "./pick-tools";
import { scriptedReply } from "./script";

export type Decision = { text: string; calls: { id: string; name: string; arguments: string }[] };
type Planned = { tool: JsonObject; name: string; arguments: string; stage: number };

/** The model has no memory but the request, so an endless run is recognised by its call ids. */
const ENDLESS_ID = "call_again_";
const MAX_MESSAGE = 4000;

/** The reply to a well-formed Chat Completions request. The same request always gets the same one. */
export function decide(
  request: JsonObject,
  misbehaviour?: Misbehaviour,
  script: PracticeReply[] = [],
): Decision {
  const messages = asArray(request.messages).map(asObject);
  const askedAt = messages.findLastIndex(({ role }) => role === "user");
  const message = contentText(messages[askedAt]?.content)
    .slice(0, MAX_MESSAGE)
    .replace(/^"([^"]+)"$/, "$1");
  const made = madeCalls(messages.slice(askedAt + 1));
  const reply = (calls: Omit<Decision["calls"][number], "id">[], prefix = "call_"): Decision => ({
    text: "",
    calls: calls.map(({ name, arguments: text }, i) => ({
      id: prefix + fingerprint(`${messages.length} ${i} ${name} ${text}`),
      name,
      arguments: text,
    })),
  });

  const choice = readToolChoice(request);
  const offered = asArray(request.tools)
    .map((tool) => asObject(asObject(tool).function))
    .filter((tool) => tool.name);
  const allowed =
    choice.mode === "named" ? [choice.name] : choice.mode === "subset" ? choice.names : undefined;
  const tools =
    choice.mode === "none" ? [] : offered.filter((tool) => allowed?.includes(asText(tool.name)) ?? true);
  const last = made.at(-1);
  if (misbehaviour === "no-call")
    return { text: "I am fairly sure that all is well, though I did not call a tool to check.", calls: [] };
  if (tools.length > 0 && last?.id.startsWith(ENDLESS_ID)) return reply([last], ENDLESS_ID);

  const mustCall = isForcing(choice) || (misbehaviour !== undefined && misbehaviour !== "cut-stream");
  const names = tools.map(({ name }) => asText(name));
  const scripted = scriptedReply(script, { message, result: last?.result, allowed: names, mustCall });
  if (scripted && !misbehaviour) {
    const calls = request.parallel_tool_calls === false ? scripted.calls.slice(0, 1) : scripted.calls;
    return { ...reply(calls), text: scripted.text };
  }
  const memory = remember(madeCalls(messages));
  const planned = pickTools(tools, message, mustCall).flatMap(({ tool, text, stage }) =>
    fillArguments(tool, text, memory).map((args) => ({
      tool,
      stage,
      name: asText(tool.name),
      arguments: stringifyJson(args),
    })),
  );
  const remaining = notYetMade(planned, made);
  const due =
    remaining.length > 0
      ? remaining.filter(({ stage }) => stage === remaining[0]?.stage)
      : mustCall
        ? planned.slice(0, 1)
        : [];
  const [first, ...others] = request.parallel_tool_calls === false ? due.slice(0, 1) : due;
  if (misbehaviour === "unknown-tool")
    return reply([{ name: `${first?.name ?? "lookup"}_v2`, arguments: first?.arguments ?? "{}" }, ...others]);
  if (first && misbehaviour === "endless") return reply([first], ENDLESS_ID);
  if (first) return reply([{ name: first.name, arguments: spoil(first, misbehaviour) }, ...others]);
  const answered = made.some((call) => !wasRefused(call)) ? made.filter((call) => !wasRefused(call)) : made;
  return {
    text: made.length > 0 ? answerFrom(answered) : answerWithoutTools(offered, choice.mode !== "none"),
    calls: [],
  };
}

function madeCalls(messages: JsonObject[]): MadeCall[] {
  const results = new Map(messages.map((message) => [message.tool_call_id, contentText(message.content)]));
  return messages
    .flatMap((message) => asArray(message.tool_calls).map(asObject))
    .map((call) => {
      const fn = asObject(call.function);
      return {
        id: asText(call.id),
        name: asText(fn.name),
        arguments: asText(fn.arguments),
        result: results.get(call.id) ?? "",
      };
    });
}

const wasRefused = ({ result }: MadeCall): boolean =>
  /invalid|broken_json|cut_off|unknown_tool/.test(asText(asObject(tryParseJson(result)).error));

/** A call that was refused as invalid is tried again, unless that would only repeat it. */
function notYetMade(planned: Planned[], made: MadeCall[]): Planned[] {
  const unclaimed = new Set(made);
  const claim = (fits: (call: MadeCall) => boolean): boolean => {
    const call = [...unclaimed].find(fits);
    return call !== undefined && unclaimed.delete(call);
  };
  return planned
    .filter((plan) => !claim((call) => call.name === plan.name && call.arguments === plan.arguments))
    .filter((plan) => !claim((call) => call.name === plan.name && !wasRefused(call)));
}

function remember(calls: MadeCall[]): Memory {
  const memory = new Map<string, Json>();
  const note = (value: Json | undefined): void => {
    if (Array.isArray(value)) note(value[0]);
    for (const [key, field] of Object.entries(asObject(value))) {
      if (isObject(field) || Array.isArray(field)) note(field);
      else if (field !== undefined && field !== null) memory.set(key, field);
    }
  };
  for (const call of calls.slice(-20).filter((other) => !wasRefused(other))) {
    note(tryParseJson(call.arguments));
    note(tryParseJson(call.result));
  }
  return memory;
}

function spoil({ tool, arguments: text }: Planned, misbehaviour?: Misbehaviour): string {
  if (misbehaviour === "broken-json") return text.slice(0, -1).replace(/"$/, "");
  if (misbehaviour !== "invalid-arguments") return text;
  const root = asObject(tool.parameters);
  const args = asObject(tryParseJson(text));
  const properties = asObject(concrete(root, root).properties);
  const name = Object.keys(args)[0] ?? Object.keys(properties)[0];
  if (name === undefined) return "[]";
  return stringifyJson({
    ...args,
    [name]: mainType(concrete(properties[name], root)) === "string" ? 12345 : "many",
  });
}
