import { asArray, asObject, isObject, type JsonObject, type JsonPath, valueAt } from "../json/value";
import { type Mention, type PairedCall, pairCalls, pairingKey } from "./pair-calls";

const REPAIRS = {
  "result-without-call": "Remove this result",
  "result-with-wrong-id": "Give this result its call's id",
  "repeated-result": "Remove this result",
  "call-without-result": "Add a result that says none was recorded",
  "result-out-of-place": "Move this result to follow its call",
  "repeated-call-id": "Give this call and its result a new id",
  "call-without-id": "Give this call and its result an id",
  "arguments-not-string": "Write the arguments as a string",
  "result-not-string": "Write the result as a string",
};

export type HistoryFinding = {
  rule: keyof typeof REPAIRS;
  severity: "error" | "warning";
  message: string;
  /** In the body: `messages` or `input`, the message's index, then the way to the fault. */
  path: JsonPath;
  callId?: string;
  /** The title of what `repairHistory` would do. */
  repair?: string;
  /** The history ends at this unanswered call: a server would refuse it, but a person can go on from it. */
  waiting?: boolean;
};

/** Kimi numbers its calls afresh in each turn, and does worse when those ids are rewritten. */
const NUMBERED_PER_TURN = /^[\w.-]+:\d+$/;

/**
 * What is wrong with the calls and results of a Chat Completions or Responses body, in the order of its
 * messages. `nameMessage` is for a body that was converted, whose reader knows it by other indexes.
 */
export function checkHistory(body: JsonObject, nameMessage?: (index: number) => string): HistoryFinding[] {
  const { field, calls, strays, open } = pairCalls(body);
  const at = ({ index }: Mention): string => nameMessage?.(index) ?? `${field}[${index}]`;
  const findings: HistoryFinding[] = [];
  const report = (
    rule: HistoryFinding["rule"],
    about: Mention,
    words: string,
    fields: Partial<HistoryFinding> = {},
  ): void => {
    findings.push({
      rule,
      severity: "error",
      message: `${at(about)}: ${words}`,
      path: about.path,
      ...(about.id && !about.legacy && { callId: about.id }),
      repair: REPAIRS[rule],
      ...fields,
    });
  };

  const latest = new Map<string, PairedCall>();
  for (const call of calls) {
    const { result, id, legacy } = call;
    const earlier = latest.get(pairingKey(call));
    latest.set(pairingKey(call), call);
    if (!id && !legacy) report("call-without-id", call, "this call has no id for its result to refer to.");
    else if (earlier?.round === call.round) {
      const words = `two calls of one turn have the id ${id}, so their results cannot be told apart.`;
      report("repeated-call-id", call, words);
    } else if (earlier && !legacy && !NUMBERED_PER_TURN.test(id)) {
      const words = `the id ${id} was already used in ${at(earlier)}. Some servers refuse that.`;
      report("repeated-call-id", call, words, { severity: "warning" });
    }
    const holder = valueAt(body, call.payloadPath.slice(0, -1));
    if (isObject(holder) && typeof valueAt(body, call.payloadPath) !== "string") {
      const words = `the arguments of ${nameOf(call)} must be a string that holds JSON.`;
      report("arguments-not-string", call, words, { path: call.payloadPath });
    }
    if (!result) {
      const waiting = call.round === open;
      const words = `${nameOf(call)} has no result${waiting ? " yet" : ""}. Each call needs one before the next ${waiting ? "request" : "message"}.`;
      report("call-without-result", call, words, waiting ? { waiting } : {});
      continue;
    }
    if (call.misnamed) {
      const given = result.id ? `has the id ${result.id}, which no call has` : "has no id";
      report(
        "result-with-wrong-id",
        result,
        `this result ${given}. It seems to answer ${nameOf(call)} in ${at(call)}, which has no result.`,
        { callId: id },
      );
    }
    if (call.misplaced) {
      const fault = result.index < call.index ? "comes before" : "is separated by other content from";
      report(
        "result-out-of-place",
        result,
        `the result of ${nameOf(call)} ${fault} its call in ${at(call)}.`,
      );
    }
    if (!isContent(body, result)) {
      const words = `the result of ${nameOf(call)} must be a string or a list of content parts.`;
      report("result-not-string", result, words, { path: result.payloadPath });
    }
  }

  const callsMayBeStored = field === "input" && refersToStoredItems(body);
  for (const result of strays) {
    if (result.id && latest.get(pairingKey(result))?.result)
      report("repeated-result", result, `${nameOf(result)} has more than one result.`);
    else if (!result.id)
      report("result-without-call", result, "this result does not say which call it answers.");
    else if (!callsMayBeStored) {
      const words = `this result answers ${nameOf(result)}, which no assistant turn makes. Send the model's turn back before its results.`;
      report("result-without-call", result, words);
    }
  }
  return findings.sort((a, b) => Number(a.path[1]) - Number(b.path[1]));
}

const nameOf = ({ id, legacy }: Mention): string =>
  legacy ? `the call to ${id}` : id ? `call ${id}` : "a call with no id";

function isContent(body: JsonObject, result: Mention): boolean {
  const content = valueAt(body, result.payloadPath);
  if (Array.isArray(content)) return content.every((part) => typeof asObject(part).type === "string");
  return typeof content === "string" || (result.legacy && content === null);
}

const refersToStoredItems = (body: JsonObject): boolean =>
  Boolean(body.previous_response_id || body.conversation) ||
  asArray(body.input).some((item) => asObject(item).type === "item_reference");
