import * as z from "zod/mini";
import { newId } from "../id";
import { type JsonObject, stringifyJson } from "../json/value";
import { MAX_TOOLS } from "../limits";
import { testsFormat } from "../tests/format";

export const BOARD_VERSION = 1;

const optional = z.optional;
const withDefault = z.prefault;
const text = withDefault(z.string(), "");
const flag = (value: boolean) => withDefault(z.boolean(), value);
const positive = z.int().check(z.minimum(1));
const snapshotIndex = z.int().check(z.minimum(0));

/** Kept as text, so that half-typed JSON survives. A file written by hand may hold the value itself. */
export const jsonText = z.pipe(
  z.union([z.string(), z.record(z.string(), z.unknown()), z.array(z.unknown())]),
  z.transform((value) => (typeof value === "string" ? value : stringifyJson(value, 2))),
);

export const APIS = ["chat", "responses"] as const;
export const OUTPUT_LIMIT_NAMES = ["max_tokens", "max_completion_tokens"] as const;

const tool = z.object({
  id: withDefault(z.string(), () => newId()),
  source: jsonText,
  enabled: flag(true),
  sideEffects: flag(false),
  answer: withDefault(z.enum(["hand", "fixtures", "handler"]), "hand"),
  /** The first whose `when` fits the arguments wins. One with an empty `when` is the default. */
  fixtures: withDefault(z.array(z.object({ when: withDefault(jsonText, ""), result: jsonText })), []),
  handler: text,
  fault: optional(z.enum(["error", "empty", "huge", "slow"])),
});

export const toolChoice = z.discriminatedUnion("mode", [
  z.object({ mode: z.enum(["auto", "none", "required"]) }),
  z.object({ mode: z.literal("named"), name: z.string() }),
  z.object({ mode: z.literal("subset"), names: z.array(z.string()), required: flag(false) }),
]);

/** What shapes a request besides its tools, prompt and choice. Unset values are not sent. */
const requestSettings = z.object({
  stream: flag(true),
  parallelToolCalls: optional(z.boolean()),
  temperature: optional(z.number()),
  outputLimit: optional(positive),
  /** The name and role that an imported request used. */
  outputLimitName: optional(z.enum(OUTPUT_LIMIT_NAMES)),
  systemRole: optional(z.enum(["system", "developer"])),
  reasoningEffort: optional(z.string()),
  /** A JSON object of further request fields. */
  extra: withDefault(jsonText, ""),
});

const caps = z.object({
  rounds: withDefault(positive, 10),
  tokens: withDefault(positive, 500_000),
  repeats: withDefault(z.int().check(z.minimum(2)), 3),
});

export const USUAL_CAPS: Caps = caps.parse({});

export const INVALID_CODES = ["broken_json", "cut_off", "unknown_tool", "invalid_arguments"] as const;

const verdict = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("valid") }),
  z.object({ kind: z.literal("unchecked"), reason: z.string() }),
  z.object({
    kind: z.literal("invalid"),
    code: z.enum(INVALID_CODES),
    message: z.string(),
    faults: withDefault(z.array(z.object({ pointer: z.string(), message: z.string() })), []),
  }),
]);

/** Content parts in Chat Completions form, as JSON text. When present they are sent instead of the text. */
const parts = optional(jsonText);

const result = z.object({
  text: z.string(),
  parts,
  source: z.enum(["hand", "fixture", "handler", "fault", "invalid", "denied", "skipped", "imported"]),
  /** What the handler logged. */
  console: optional(z.array(z.string())),
});

const call = z.object({
  id: withDefault(z.string(), () => newId()),
  serverId: z.string(),
  name: z.string(),
  /** Exactly as the model wrote them. */
  arguments: z.string(),
  /** JSON text of further fields that its server wants back on this call. */
  echo: optional(z.string()),
  verdict: optional(verdict),
  approved: optional(z.boolean()),
  /** A person asked for the tool's fixture or handler. */
  mocked: optional(z.boolean()),
  result: optional(result),
});

const failure = z.object({
  kind: z.enum([
    "auth",
    "not_found",
    "rate_limit",
    "quota",
    "bad_request",
    "context_length",
    "server",
    "interrupted",
    "not_an_api",
    "network",
    "timeout",
    "cancelled",
  ]),
  /** Includes the server's own words. */
  message: z.string(),
  status: optional(z.number()),
  /** The request field that the server blamed. */
  param: optional(z.string()),
  retryAfterMs: optional(z.number()),
});

const usage = z.object({
  input: z.number(),
  /** Includes reasoning. */
  output: z.number(),
  cached: optional(z.number()),
  reasoning: optional(z.number()),
  /** In US dollars, where the server reported it. */
  cost: optional(z.number()),
  estimated: z.boolean(),
});

/** How the envelope differs between servers. */
const dialect = z.object({
  outputLimitName: z.enum(OUTPUT_LIMIT_NAMES),
  streamUsage: z.boolean(),
  /** The server takes only call ids of nine letters or digits. */
  shortCallIds: optional(z.boolean()),
  /** JSON text of the fields that stand in for opaque data on a turn, or a call, made elsewhere. */
  foreignTurnEcho: optional(z.string()),
  foreignCallEcho: optional(z.string()),
});

/** With the turns before it, this is enough to rebuild a request exactly. */
const sent = z.object({
  model: z.string(),
  api: z.enum(APIS),
  /** A fingerprint of the base URL: opaque data goes back only to the server that made it. */
  server: z.string(),
  toolChoice,
  tools: snapshotIndex,
  system: snapshotIndex,
  settings: snapshotIndex,
  dialect: snapshotIndex,
});

const place = {
  id: z.string(),
  parent: z.nullable(z.string()),
  /** Milliseconds since 1970. */
  at: optional(z.number()),
};

const userTurn = z.object({
  kind: z.literal("user"),
  ...place,
  text: z.string(),
  parts,
  /** An imported instruction in mid-conversation. */
  role: optional(z.enum(["system", "developer"])),
});

const modelTurn = z.object({
  kind: z.literal("model"),
  ...place,
  text,
  reasoning: text,
  calls: withDefault(z.array(call), []),
  /** JSON text of what its server wants back: message fields on Chat, output items on Responses. */
  echo: optional(z.string()),
  finishReason: optional(z.string()),
  /** Absent from a turn that was imported or written by hand. */
  sent: optional(sent),
  /** The model that the server says answered. */
  servedBy: optional(z.string()),
  usage: optional(usage),
  timing: optional(z.object({ firstTokenMs: optional(z.number()), totalMs: z.number() })),
  notices: withDefault(z.array(z.object({ code: z.string(), message: z.string() })), []),
  /** The reply did not finish. Its calls are shown, but never run or sent back. */
  failure: optional(failure),
  /** The handlers' shared state as JSON text, where this turn's calls changed it. */
  state: optional(z.string()),
  /** Continue was pressed here, so the caps count from the next turn. */
  renewed: optional(z.boolean()),
});

/** A whole request body. It stands verbatim for the history before it, and later turns append to it. */
const rawTurn = z.object({
  kind: z.literal("raw"),
  ...place,
  api: z.enum(APIS),
  body: jsonText,
  /** Edited by hand, so the next request is this very text. Otherwise only its history is used. */
  edited: optional(z.boolean()),
});

/** What the practice model says to a message that holds `message`: at once, or after a result that holds `result`. */
const practiceReply = z.object({
  message: text,
  result: optional(z.string()),
  text,
  calls: withDefault(z.array(z.object({ name: z.string(), arguments: withDefault(jsonText, "{}") })), []),
});

export const boardFormat = z.object({
  format: z.literal("callboard"),
  version: z.literal(BOARD_VERSION),
  name: withDefault(z.string(), "Untitled board"),
  tools: withDefault(
    z.array(tool).check(z.maxLength(MAX_TOOLS, `A board holds at most ${MAX_TOOLS} tools.`)),
    [],
  ),
  system: text,
  settings: withDefault(requestSettings, {}),
  toolChoice: withDefault(toolChoice, { mode: "auto" }),
  keepForcing: flag(false),
  stepMode: flag(false),
  caps: withDefault(caps, {}),
  /** The handlers' shared state at the start of a conversation. */
  state: withDefault(jsonText, "{}"),
  tests: withDefault(testsFormat({ jsonText, toolChoice, fault: tool.shape.fault.def.innerType }), []),
  practiceReplies: optional(z.array(practiceReply)),
  /** Kept as it was written. `readLesson` checks it. */
  lesson: optional(z.record(z.string(), z.unknown())),
  progress: optional(z.object({ step: z.int().check(z.minimum(0)), isDone: z.boolean() })),
  /** A tree, parents first. A conversation is the path from a root to `head`. */
  turns: withDefault(z.array(z.discriminatedUnion("kind", [userTurn, modelTurn, rawTurn])), []),
  head: withDefault(z.nullable(z.string()), null),
  /** Each distinct tool source, tool list, prompt and set of settings that a request was sent with. */
  snapshots: withDefault(z.array(z.string()), []),
  /** Typed but not sent: the message, and other texts by the id of the call, turn or tool that they are for. */
  draft: text,
  drafts: withDefault(z.record(z.string(), z.string()), {}),
});

export const snapshotFormats = { tools: z.array(snapshotIndex), settings: requestSettings, dialect };

export type Board = z.output<typeof boardFormat>;
export type Api = (typeof APIS)[number];
export type Tool = z.output<typeof tool>;
export type Fixture = Tool["fixtures"][number];
export type Fault = NonNullable<Tool["fault"]>;
export type ToolChoice = z.output<typeof toolChoice>;
export type RequestSettings = z.output<typeof requestSettings>;
export type Dialect = z.output<typeof dialect>;
export type Caps = z.output<typeof caps>;
export type Verdict = z.output<typeof verdict>;
export type Result = z.output<typeof result>;
export type Call = z.output<typeof call>;
export type Failure = z.output<typeof failure>;
export type Usage = z.output<typeof usage>;
export type Sent = z.output<typeof sent>;
export type UserTurn = z.output<typeof userTurn>;
export type ModelTurn = z.output<typeof modelTurn>;
export type RawTurn = z.output<typeof rawTurn>;
export type Turn = UserTurn | ModelTurn | RawTurn;
export type PracticeReply = z.output<typeof practiceReply>;
export type Notice = ModelTurn["notices"][number];

export const newBoard = (fields: Partial<Board> = {}): Board => ({
  ...boardFormat.parse({ format: "callboard", version: BOARD_VERSION }),
  ...fields,
});

export const newTool = (source: string | JsonObject, fields: Partial<Tool> = {}): Tool => ({
  ...tool.parse({ source: typeof source === "string" ? source : stringifyJson(source, 2) }),
  ...fields,
});
