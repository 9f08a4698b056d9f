import { isBoard } from "../../board/open";
import { tryParseJson } from "../../json/parse";
import { asArray, asObject, isObject } from "../../json/value";
import { child, type Found, itemsOf, leafAt } from "../literal";
import { historyField, isMessage } from "./request";
import { toolForm } from "./tool";
import { holdsTools } from "./tool-list";

export type Recognised = Found & {
  kind: "board" | "request" | "messages" | "tools";
  /** The fields that stood around it. */
  around: string[];
};

export const NOTHING_FOUND =
  "Found no tools, request or board here. A tool is an object with a name and a schema of its parameters.";

/** JSON-RPC has `result`, a batch file has `body`, the Python SDK logs `json_data`, and logs have the rest. */
const WRAPPERS = [
  "result",
  "request",
  "body",
  "request_body",
  "requestBody",
  "payload",
  "params",
  "kwargs",
  "json_data",
];

/** A list of requests counts as that many values. */
export function splitRequests(found: Found): Found[] {
  const values = asArray(found.value);
  const node = leafAt(found.node);
  const isList = values.length > 0 && values.every((value) => recognise({ value, node })?.kind === "request");
  return isList ? itemsOf(found) : [found];
}

/** A lone schema or a lone name. Next to real tools in a script or an article, that is something else. */
export const isDoubtful = ({ value }: Found): boolean =>
  toolForm(value) === "schema" || Object.keys(asObject(value)).join() === "name";

/** What a value is, looking inside the wrappers of protocols and logs. */
export function recognise(found: Found, around: string[] = []): Recognised | undefined {
  const { value, node } = found;
  const as = (kind: Recognised["kind"]): Recognised => ({ value, node, kind, around });
  if (typeof value === "string") {
    const inner = /^\s*[[{]/.test(value) ? tryParseJson(value) : undefined;
    return inner ? recognise({ value: inner, node: leafAt(node) }, around) : undefined;
  }
  if (isBoard(value)) return as("board");
  if (isObject(value) && historyField(value) && !toolForm(value)) return as("request");
  if (isMessage(value) || asArray(value).some(isMessage)) return as("messages");
  if (holdsTools(value)) return as("tools");
  const keys = Object.keys(asObject(value));
  for (const wrapper of WRAPPERS.filter((key) => keys.includes(key))) {
    const inner = recognise(child(found, wrapper), [...around, ...keys.filter((key) => key !== wrapper)]);
    if (inner) return inner;
  }
  return undefined;
}
