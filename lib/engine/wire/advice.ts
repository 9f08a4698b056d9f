import { applyEdits, modify } from "jsonc-parser";
import type { Api, Board, Failure, RequestSettings } from "../board/format";
import { dialectOf, type Endpoint } from "../endpoint/endpoint";
import { readExtra } from "./extra";

/** Each kind's name, and what to do about it. */
export const FAILURE_ADVICE: Record<Failure["kind"], { title: string; next: string }> = {
  auth: { title: "Key refused", next: "Check the key, and that it may use this model." },
  not_found: {
    title: "Not found",
    next: "Check the model's name, and that the base URL is whole. Most end in /v1. Many servers have Chat Completions and not Responses.",
  },
  rate_limit: { title: "Rate limited", next: "Wait and retry, or send fewer tokens." },
  quota: { title: "Out of quota", next: "Waiting will not help. Add credit or use another key." },
  bad_request: { title: "Request refused", next: "Change what the server names, then retry." },
  context_length: {
    title: "Too long for the model",
    next: "Send less: a shorter message, smaller results, fewer tools, or a new conversation.",
  },
  server: { title: "Server error", next: "The fault is on the server's side. Retry in a moment." },
  interrupted: { title: "Reply interrupted", next: "What arrived is kept. Retry asks for the reply afresh." },
  not_an_api: { title: "Not an API", next: "Check the base URL. Most end in /v1." },
  network: {
    title: "No connection",
    next: "Check that the server is running and that the base URL is right.",
  },
  timeout: { title: "Timed out", next: "Retry, or allow a longer silence in the endpoint's settings." },
  cancelled: { title: "Stopped", next: "Anything that had arrived is kept." },
};

/** A change that the server's error asks for. */
export type Remedy = { label: string; endpoint?: Partial<Endpoint>; board?: Partial<Board> };

export function remediesFor(failure: Failure, board: Board, endpoint: Endpoint): Remedy[] {
  const { settings } = board;
  const words = `${failure.param ?? ""} ${failure.message}`;
  const names = (field: string): boolean =>
    new RegExp(`(?<!\\w)${field.replace(/\W/g, "\\$&")}(?!\\w)`).test(words);
  const api = (label: string, to: Api): Remedy => ({ label, endpoint: { api: to } });
  const dialect = (label: string, change: Endpoint["dialect"]): Remedy => ({
    label,
    endpoint: { dialect: { ...endpoint.dialect, ...change } },
  });
  const set = (label: string, change: Partial<RequestSettings>): Remedy => ({
    label,
    board: { settings: { ...settings, ...change } },
  });
  const isChat = endpoint.api === "chat";
  const toResponses =
    isChat && /\/responses|Responses API/i.test(words) && api("Use the Responses API", "responses");
  const toChat = !isChat && /chat[/ ]completions/i.test(words) && api("Use Chat Completions", "chat");
  if (failure.kind === "not_found") {
    const lacksApi = !isChat && !/model|deployment/i.test(words) && api("Use Chat Completions", "chat");
    return [toResponses, toChat || lacksApi].filter((remedy) => remedy !== false);
  }
  if (failure.kind !== "bad_request") return [];
  const hasLimit = isChat && settings.outputLimit !== undefined;
  const sentAs = dialectOf(endpoint, settings).outputLimitName;
  const otherName = sentAs === "max_tokens" ? "max_completion_tokens" : "max_tokens";
  const extra = readExtra(settings.extra);
  const extraFields = extra.ok ? Object.keys(extra.value).filter(names) : [];
  return [
    toResponses,
    toChat,
    hasLimit && names(sentAs) && dialect(`Send the limit as ${otherName}`, { outputLimitName: otherName }),
    names("stream_options") &&
      dialectOf(endpoint, settings).streamUsage &&
      dialect("Leave out stream_options", { streamUsage: false }),
    names("reasoning_effort") &&
      names("none") &&
      settings.reasoningEffort !== "none" &&
      set("Set reasoning effort to none", { reasoningEffort: "none" }),
    /reasoning[._]effort/.test(words) &&
      settings.reasoningEffort !== undefined &&
      set("Leave out the reasoning effort", { reasoningEffort: undefined }),
    names("temperature") &&
      settings.temperature !== undefined &&
      set("Leave out temperature", { temperature: undefined }),
    names("parallel_tool_calls") &&
      settings.parallelToolCalls !== undefined &&
      set("Leave out parallel_tool_calls", { parallelToolCalls: undefined }),
    names("stream") && settings.stream && set("Turn streaming off", { stream: false }),
    names("tool_choice") &&
      board.toolChoice.mode !== "auto" && {
        label: "Set tool_choice to auto",
        board: { toolChoice: { mode: "auto" as const } },
      },
    ...extraFields.map((field) =>
      set(`Leave out ${field}`, {
        extra: applyEdits(settings.extra, modify(settings.extra, [field], undefined, {})),
      }),
    ),
  ].filter((remedy) => remedy !== false);
}

/** The positions in the request's tool list that an error points at, as in `tools[37]` or `tools.37`. */
export function blamedTools({ param = "", message }: Failure): number[] {
  const found = `${param} ${message}`.matchAll(
    /(?:function_declarations|tools(?!\[0\]\.function_declarations))[.[](\d+)/g,
  );
  return [...new Set([...found].map((match) => Number(match[1])))];
}
