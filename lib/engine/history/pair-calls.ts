import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  valueAt,
} from "../json/value";

/** A result, or what calls and results have in common. Paths are from the body. */
export type Mention = {
  /** Of its message or item. */
  index: number;
  /** A legacy call has no id, and is known by its function's name. */
  id: string;
  legacy: boolean;
  path: JsonPath;
  idPath: JsonPath;
  /** Where the arguments, or the result's content, belong. */
  payloadPath: JsonPath;
};

/** One reply's calls, and the index of the last call or result that follows them without a break. */
type Round = { end: number; calls: PairedCall[] };
export type PairedCall = Mention & {
  round: Round;
  result?: Mention;
  misplaced?: boolean;
  misnamed?: boolean;
};

export type Pairing = {
  field: "messages" | "input";
  calls: PairedCall[];
  /** Results that no call is left for. */
  strays: Mention[];
  /** The round that the history ends in, if any. */
  open?: Round;
};

/** `reply` is a Responses message from the model, which may stand among the calls of the same reply. */
type Step = { calls?: Mention[]; result?: Mention; breaks?: "always" | "reply" };

function chatStep(message: JsonObject, index: number): Step {
  const mention = (base: JsonPath, id: Json | undefined, idKey: string, payload: JsonPath): Mention => {
    const path = ["messages", index, ...base];
    const legacy = idKey === "name";
    return {
      index,
      id: asText(id),
      legacy,
      path,
      idPath: [...path, idKey],
      payloadPath: [...path, ...payload],
    };
  };
  if (message.role === "tool")
    return { result: mention([], message.tool_call_id, "tool_call_id", ["content"]) };
  if (message.role === "function") return { result: mention([], message.name, "name", ["content"]) };
  if (message.role !== "assistant") return { breaks: "always" };
  const calls = asArray(message.tool_calls).flatMap((call, at) => {
    if (!isObject(call)) return [];
    const payload = isObject(call.custom) ? ["custom", "input"] : ["function", "arguments"];
    return [mention(["tool_calls", at], call.id, "id", payload)];
  });
  if (isObject(message.function_call) && calls.length === 0)
    calls.push(mention(["function_call"], message.function_call.name, "name", ["arguments"]));
  return { calls, breaks: "always" };
}

function responsesStep(item: JsonObject, index: number): Step {
  const path = ["input", index];
  const mention = (payload: string): Mention => ({
    index,
    id: asText(item.call_id),
    legacy: false,
    path,
    idPath: [...path, "call_id"],
    payloadPath: [...path, payload],
  });
  if (item.type === "function_call") return { calls: [mention("arguments")] };
  if (item.type === "custom_tool_call") return { calls: [mention("input")] };
  if (item.type === "function_call_output" || item.type === "custom_tool_call_output")
    return { result: mention("output") };
  return item.role ? { breaks: item.role === "assistant" ? "reply" : "always" } : {};
}

export const pairingKey = ({ legacy, id }: Mention): string => `${legacy} ${id}`;

function enqueue(queues: Map<string, PairedCall[]>, call: PairedCall): void {
  const queue = queues.get(pairingKey(call)) ?? [];
  queue.push(call);
  queues.set(pairingKey(call), queue);
}

/** Matches results to calls round by round, since an id may come again in a later one. */
export function pairCalls(body: JsonObject): Pairing {
  const field = Array.isArray(body.messages) ? "messages" : "input";
  const calls: PairedCall[] = [];
  const strays: Mention[] = [];
  const awaited = new Map<string, PairedCall[]>();
  let open: Round | undefined;
  let answered = 0;
  for (const [index, item] of asArray(body[field]).entries()) {
    const step = (field === "messages" ? chatStep : responsesStep)(asObject(item), index);
    const complete = step.calls && answered === open?.calls.length;
    if (complete || step.breaks === "always" || (step.breaks === "reply" && answered > 0)) {
      open = undefined;
      answered = 0;
      awaited.clear();
    }
    for (const mention of step.calls ?? []) {
      open ??= { end: index, calls: [] };
      const call = { ...mention, round: open };
      open.calls.push(call);
      calls.push(call);
      enqueue(awaited, call);
    }
    if (open && (step.calls || step.result)) open.end = index;
    if (!step.result) continue;
    const call = awaited.get(pairingKey(step.result))?.shift();
    if (call) {
      call.result = step.result;
      answered++;
    } else strays.push(step.result);
  }
  return { field, calls, strays: adoptMisnamed(body, calls, adoptStrays(calls, strays)), open };
}

/** Gives each stray to the nearest unanswered call before it, or else the first after it. Returns the rest. */
function adoptStrays(calls: PairedCall[], strays: Mention[]): Mention[] {
  const unanswered = new Map<string, PairedCall[]>();
  for (const call of calls) if (!call.result) enqueue(unanswered, call);
  return strays.filter((result) => {
    const queue = unanswered.get(pairingKey(result)) ?? [];
    const before = queue.findLastIndex((call) => call.index < result.index);
    const [call] = queue.splice(Math.max(0, before), 1);
    if (call) Object.assign(call, { result, misplaced: true });
    return !call;
  });
}

/**
 * A result with an id that no call has, among the results of a reply that lacks one, is that call's: if it is
 * the only candidate, or if the id is that of the call's Responses item. Returns the rest.
 */
function adoptMisnamed(body: JsonObject, calls: PairedCall[], strays: Mention[]): Mention[] {
  const ids = new Set(calls.map(({ id }) => id));
  const unknown = new Map(
    strays.filter(({ id, legacy }) => !legacy && !ids.has(id)).map((result) => [result.index, result]),
  );
  const adopted = new Set<Mention>();
  for (const round of new Set(calls.map((call) => call.round))) {
    const start = round.calls[0]?.index ?? 0;
    const within = Array.from(
      { length: round.end - start },
      (_, step) => unknown.get(start + step + 1) ?? [],
    ).flat();
    const byId = new Map(within.map((result) => [result.id, result]));
    const waiting = round.calls.filter(({ id, legacy, result }) => id && !legacy && !result);
    for (const call of waiting) {
      const itemId = asText(valueAt(body, [...call.path, "id"]));
      const result =
        waiting.length === 1 && within.length === 1 ? within[0] : itemId ? byId.get(itemId) : undefined;
      if (!result || adopted.has(result)) continue;
      Object.assign(call, { result, misnamed: true });
      adopted.add(result);
    }
  }
  return strays.filter((result) => !adopted.has(result));
}
