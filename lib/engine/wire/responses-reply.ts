import { tryParseJson } from "../json/parse";
import {
  asArray,
  asNumber,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { argumentText } from "./arguments";
import { type Draft, type Fold, Notices, type Reply, readUsage } from "./reply";

/** One output item. Its text arrives as deltas and then in several whole copies, any of which may be wrong. */
type Slot = {
  item: JsonObject;
  index?: number;
  ids: Set<string>;
  deltas: string;
  copies: string[];
  closed: boolean;
};

const ITEM_TYPE_OF_EVENT: Record<string, string> = {
  output_text: "message",
  refusal: "message",
  function_call_arguments: "function_call",
  reasoning_summary_text: "reasoning",
  reasoning_text: "reasoning",
};
const TERMINAL = /^response\.(completed|done|incomplete|failed|cancelled)$/;

export class ResponsesFold implements Fold {
  private readonly notices = new Notices();
  private readonly slots: Slot[] = [];
  private response?: JsonObject;
  private error?: Json;
  private sawApi = false;

  push(event: JsonObject): void {
    const type = asText(event.type);
    const [, subject = "", stage] = type.split(".");
    const itemType = Object.hasOwn(ITEM_TYPE_OF_EVENT, subject) ? ITEM_TYPE_OF_EVENT[subject] : undefined;
    this.sawApi ||= type.startsWith("response.") || Array.isArray(event.output);
    if (TERMINAL.test(type))
      this.end({ status: subject === "done" ? "completed" : subject, ...asObject(event.response) });
    else if (Array.isArray(event.output)) this.end(event);
    else if (type === "error" || event.error) this.error = event.error ?? event;
    else if (subject === "output_item") this.onItem(event, stage === "done");
    else if (subject === "reasoning_summary_part" && stage === "added" && event.summary_index) {
      this.slotFor("reasoning", event).deltas += "\n\n";
    } else if (itemType && stage === "delta") this.slotFor(itemType, event).deltas += asText(event.delta);
    else if (itemType === "function_call" && stage === "done") {
      this.slotFor(itemType, event).copies.unshift(argumentText(event.arguments, this.notices));
    }
  }

  draft(): Draft {
    return {
      text: this.joined("message"),
      reasoning: this.joined("reasoning"),
      calls: this.ofType("function_call").map((slot) => ({
        name: asText(slot.item.name),
        arguments: slot.deltas || (slot.copies[0] ?? ""),
      })),
    };
  }

  finish(): Reply {
    const { response, slots } = this;
    const status = asText(response?.status);
    const reason = asText(asObject(response?.incomplete_details).reason);
    const isComplete = response
      ? status !== "cancelled"
      : slots.some((slot) => slot.item.type !== "reasoning") && slots.every((slot) => slot.closed);
    if (isComplete && !response) {
      this.notices.add("no_final_event", "The stream had no final event, so later calls may have been lost.");
    }
    if (reason === "content_filter") this.notices.add("finish_reason", "A content filter ended this reply.");
    const isCut = status === "incomplete" && reason !== "content_filter";
    const calls = this.ofType("function_call").map((slot) => ({
      serverId: asText(slot.item.call_id),
      name: asText(slot.item.name),
      arguments: this.argumentsOf(slot),
    }));
    return {
      ...this.draft(),
      calls,
      echo: stringifyJson(slots.filter(isEchoed).map(echoItem)),
      finishReason: [status, reason].filter(Boolean).join(": ") || undefined,
      servedBy: asText(response?.model) || undefined,
      usage: readUsage(response?.usage),
      notices: this.notices.list(),
      ending: !this.sawApi ? "foreign" : isCut ? "output_limit" : isComplete ? "complete" : "unfinished",
      error:
        response?.error ||
        this.error ||
        (status === "failed" ? "The response failed, with no reason given." : undefined),
    };
  }

  private ofType(type: Json | undefined): Slot[] {
    return this.slots.filter((slot) => slot.item.type === type);
  }

  private joined(type: string): string {
    return this.ofType(type).map(textOf).filter(Boolean).join("\n\n");
  }

  private open(item: JsonObject, index?: number): Slot {
    const slot = { item, index, ids: new Set(idsOf(item)), deltas: "", copies: [], closed: false };
    this.slots.push(slot);
    return slot;
  }

  /** Servers reuse or omit indexes and rename ids, so the best evidence among the open items decides. */
  private slotFor(type: Json | undefined, event: JsonObject): Slot {
    const index = asNumber(event.output_index);
    const item = asObject(event.item);
    const ids = [asText(event.item_id), ...idsOf(item)];
    const hasId = (slot: Slot): boolean => ids.some((id) => slot.ids.has(id));
    const hasIndex = (slot: Slot): boolean => slot.index === index;
    const all = this.ofType(type);
    const open = all.filter((slot) => !slot.closed);
    return (
      open.findLast((slot) => hasId(slot) && hasIndex(slot)) ??
      open.findLast(hasId) ??
      open.findLast(hasIndex) ??
      all.findLast(
        (slot) => hasId(slot) && hasIndex(slot) && (!item.call_id || item.call_id === slot.item.call_id),
      ) ??
      (event.item ? undefined : open.at(-1)) ??
      this.open({ ...item, type }, index)
    );
  }

  private onItem(event: JsonObject, isDone: boolean): void {
    const item = asObject(event.item);
    const index = asNumber(event.output_index);
    if (index === undefined) {
      this.notices.add("index_missing", "Events came without an output_index. They were grouped by id.");
    } else if (!isDone && this.slots.some((slot) => slot.index === index)) {
      this.notices.add(
        "index_shared",
        "Two output items shared an output_index. They were told apart by id and type.",
      );
    }
    if (isDone) this.close(this.slotFor(item.type, event), item);
    else this.open(item, index).copies.push(argumentText(item.arguments, this.notices));
  }

  private close(slot: Slot, item: JsonObject): void {
    const { call_id, name } = slot.item;
    slot.item = { ...item, call_id: call_id || item.call_id, name: item.name || name };
    slot.copies.push(argumentText(item.arguments, this.notices));
    slot.closed = true;
    for (const id of idsOf(item)) slot.ids.add(id);
  }

  /** Streamed items win. The snapshot only completes them, and adds the ones that were never streamed. */
  private end(response: JsonObject): void {
    this.response = response;
    const output = asArray(response.output).map(asObject);
    const unmatched = new Set(this.slots);
    if (output.length === 0 && unmatched.size > 0) {
      this.notices.add("snapshot_empty", "The final event listed no output. The streamed items were used.");
    }
    const claim = (item: JsonObject, fits: (slot: Slot) => boolean): Slot | undefined => {
      const slot = [...unmatched].find((candidate) => candidate.item.type === item.type && fits(candidate));
      if (slot) unmatched.delete(slot);
      return slot;
    };
    const byId = output.map((item) => claim(item, (slot) => idsOf(item).some((id) => slot.ids.has(id))));
    for (const [position, item] of output.entries()) {
      const slot = byId[position] ?? claim(item, () => true) ?? this.insert(item, position);
      if (item.call_id && slot.item.call_id && item.call_id !== slot.item.call_id) {
        this.notices.add("id_changed", "A call's id changed in the final event. The first one was kept.");
      }
      if (!slot.closed) this.close(slot, item);
      else slot.copies.push(argumentText(item.arguments, this.notices));
      slot.item.encrypted_content ??= item.encrypted_content;
    }
  }

  private insert(item: JsonObject, position: number): Slot {
    const slot = this.open(item);
    this.slots.splice(position, 0, ...this.slots.splice(-1));
    return slot;
  }

  private argumentsOf({ deltas, copies }: Slot): string {
    const hasFields = (text: string): boolean => {
      const value = tryParseJson(text);
      return isObject(value) && Object.keys(value).length > 0;
    };
    const versions = [deltas, ...copies];
    const text = versions.find(hasFields) ?? versions.find(Boolean) ?? "";
    if (versions.some((version) => version && version !== text && !hasFields(version))) {
      this.notices.add(
        "arguments_differ",
        "The events disagreed about a call's arguments. The whole copy was used.",
      );
    }
    return text;
  }
}

const idsOf = (item: JsonObject): string[] => [asText(item.id), asText(item.call_id)].filter(Boolean);

function wholeText(item: JsonObject): string {
  const parts = [...asArray(item.summary), ...asArray(item.content)].map(asObject);
  const texts = parts.map((part) => asText(part.text ?? part.refusal));
  return asText(item.content) || texts.join(item.type === "reasoning" ? "\n\n" : "");
}

const textOf = (slot: Slot): string => (slot.closed && wholeText(slot.item)) || slot.deltas;

/** Only Callboard's own results may answer a call, and a call that it cannot answer would break the history. */
const isEchoed = ({ item }: Slot): boolean =>
  !/^$|^function_call_output$|^custom_tool_call/.test(asText(item.type));

function echoItem(slot: Slot): JsonObject {
  // A call's arguments live on the call, and go back from there.
  if (slot.item.type === "function_call") return { ...slot.item, arguments: undefined };
  if (slot.item.type !== "message") return slot.item;
  const streamed = [{ type: "output_text", text: textOf(slot), annotations: [] }];
  const content = wholeText(slot.item) === textOf(slot) ? slot.item.content : streamed;
  return { ...slot.item, role: "assistant", content };
}
