import { type Node, parseTree } from "jsonc-parser";
import { fingerprint } from "../id";
import { endOf, memberOf, nodeAt, valueNodeOf } from "../json/syntax-tree";
import { isObject, type JsonObject, type JsonPath, stringifyJson, toPointer, valueAt } from "../json/value";
import { storedJson } from "../wire/history";
import { checkHistory, type HistoryFinding } from "./check-history";
import { type PairedCall, pairCalls } from "./pair-calls";

const NO_RESULT = '{"error":"No result was recorded for this call."}';

/** Applies one finding's repair to a request body's text. A finding that no longer holds changes nothing. */
export function repairHistory(text: string, finding: HistoryFinding): string {
  const body = storedJson(text);
  const { rule, path } = finding;
  const isHere = (other: JsonPath | undefined): boolean => toPointer(other ?? []) === toPointer(path);
  if (!isObject(body) || !checkHistory(body).some((found) => found.rule === rule && isHere(found.path)))
    return text;
  if (rule === "result-without-call" || rule === "repeated-result") return removeItem(text, path);
  if (rule === "arguments-not-string") return setText(text, path, stringifyJson(valueAt(body, path) ?? {}));
  if (rule === "result-not-string") return setText(text, path, stringifyJson(valueAt(body, path) ?? null));

  const { field, calls } = pairCalls(body);
  const call = calls.find((call) => isHere(call.path) || isHere(call.result?.path));
  if (!call) return text;
  const { result, round } = call;
  if (rule === "repeated-call-id" || rule === "call-without-id") {
    const id = fingerprint(toPointer(path) + text);
    const renamed = setText(text, call.idPath, id);
    return result ? setText(renamed, result.idPath, id) : renamed;
  }
  if (rule === "result-with-wrong-id" && result) return setText(text, result.idPath, call.id);
  if (!result) {
    const sibling = nodeIn(text, [field, round.end]);
    return insertAfter(text, [field, round.end], formatLike(text, sibling, missingResult(body, call)));
  }
  const moved = textOf(text, nodeIn(text, result.path));
  const end = result.index < round.end ? round.end - 1 : round.end;
  return insertAfter(removeItem(text, result.path), [field, end], moved);
}

function missingResult(body: JsonObject, { id, legacy, path }: PairedCall): JsonObject {
  if (legacy) return { role: "function", name: id, content: NO_RESULT };
  if (path[0] === "messages") return { role: "tool", tool_call_id: id, content: NO_RESULT };
  return { type: `${valueAt(body, [...path, "type"])}_output`, call_id: id, output: NO_RESULT };
}

// jsonc-parser's own edits reformat the neighbours, and take the first of two equal keys where JSON takes the last.
const nodeIn = (text: string, path: JsonPath): Node => nodeAt(parseTree(text) as Node, path);

const textOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));
const splice = (text: string, from: number, to: number, added: string): string =>
  text.slice(0, from) + added + text.slice(to);

function spaceBefore(text: string, node: Node): string {
  const before = text.slice(0, node.offset);
  return before.slice(before.trimEnd().length);
}

const append = (text: string, node: Node, added: string): string =>
  splice(text, endOf(node), endOf(node), `,${spaceBefore(text, node)}${added}`);

const insertAfter = (text: string, path: JsonPath, item: string): string =>
  append(text, nodeIn(text, path), item);

function removeItem(text: string, path: JsonPath): string {
  const node = nodeIn(text, path);
  const index = Number(path.at(-1));
  const [before, after] = [index - 1, index + 1].map((at) => node.parent?.children?.[at]);
  if (after) return splice(text, node.offset, after.offset, "");
  return splice(text, before ? endOf(before) : node.offset - spaceBefore(text, node).length, endOf(node), "");
}

function setText(text: string, path: JsonPath, value: string): string {
  const holder = nodeIn(text, path.slice(0, -1));
  const key = String(path.at(-1));
  const member = memberOf(holder, key);
  const old = member && valueNodeOf(member);
  if (old) return splice(text, old.offset, endOf(old), JSON.stringify(value));
  const property = `"${key}": ${JSON.stringify(value)}`;
  const last = holder.children?.at(-1);
  return last ? append(text, last, property) : splice(text, holder.offset + 1, holder.offset + 1, property);
}

/** A flat object, laid out as its sibling is. */
function formatLike(text: string, sibling: Node, fields: JsonObject): string {
  const first = sibling.children?.[0];
  const inner = first ? spaceBefore(text, first) : "";
  const inside = textOf(text, sibling).slice(0, -1);
  const closing = inside.slice(inside.trimEnd().length);
  const properties = Object.entries(fields).map(([key, value]) => `"${key}": ${stringifyJson(value)}`);
  return `{${inner}${properties.join(`,${inner || " "}`)}${closing}}`;
}
