import { type Api, type Board, newBoard } from "../board/format";
import { openBoard } from "../board/open";
import { rawTurnOf } from "../board/turns";
import { checkHistory, type HistoryFinding } from "../history/check-history";
import { asArray, asObject, asText, isObject, type JsonObject, type JsonPath } from "../json/value";
import { storedJson } from "../wire/history";
import { listed, plural } from "../words";
import { codeIn } from "./code";
import { isCredentialName } from "./credentials";
import { child, childNode, type Found, itemsOf, locateIn, type Span, spanOf, Unreadable } from "./literal";
import { omit } from "./shapes/chat-form";
import { isDoubtful, NOTHING_FOUND, type Recognised, recognise } from "./shapes/recognise";
import { fieldFor, historyField, readRequest } from "./shapes/request";
import { toolForm } from "./shapes/tool";
import { readTools, type ToolList, toolFieldsOf } from "./shapes/tool-list";
import type { Reading } from "./syntax/source";

export type Imported = {
  kind: "tools" | "request" | "board";
  /** For tools, a new board that holds only them. */
  board: Board;
  /** Words for the preview, such as "Anthropic request" and "Python literal". */
  shape: string;
  syntax: string;
  /** What was changed or left out. */
  notes: string[];
  model?: string;
  api?: Api;
  history: HistoryFinding[];
  /** The nearest place in the original text to a path from a tool's function object. */
  locate: (toolIndex: number, path: JsonPath) => Span;
  /** The place of the message whose index is a history finding's `path[1]`. */
  locateMessage: (index: number) => Span;
  /** Only for a board: the place of one of its fields. */
  locateField?: (path: JsonPath) => Span;
};

const START: Span = { offset: 0, length: 0 };

/** Reads each value's shape. Of several requests or boards the last counts; tools and messages add up. */
export function importDocuments(reading: Reading): Imported {
  const { syntax } = reading;
  const notes = [...reading.notes];
  const found = usable(reading, notes);
  const ofKind = (kind: Recognised["kind"]): Recognised[] => found.filter((item) => item.kind === kind);
  const wholes = found.filter(({ kind }) => kind === "request" || kind === "board");
  const whole = wholes.at(-1);
  if (whole && wholes.length > 1) notes.push(`This is the last of ${plural(wholes.length, whole.kind)}.`);
  if (whole?.kind === "board") return { ...importBoard(whole), syntax, notes };
  noteSurroundings(whole ? [whole] : found, notes);

  const ownTools = whole ? toolListsOf(whole) : [];
  const toolHolders = ownTools.length > 0 ? ownTools : ofKind("tools");
  const list = readTools(toolHolders, notes);
  const locate = (index: number, path: JsonPath): Span => {
    const node = list.nodes[index];
    return node ? locateIn(node, path) : START;
  };
  const loose = ofKind("messages").flatMap((item) => (Array.isArray(item.value) ? itemsOf(item) : [item]));
  if (!whole && loose.length === 0) {
    return { ...importTools(list, toolHolders, notes), syntax, notes, locate, locateMessage: () => START };
  }

  const values = loose.map((message) => message.value ?? null);
  const body: JsonObject = whole ? asObject(whole.value) : { [fieldFor(values)]: values };
  const written = whole && child(whole, historyField(body) ?? "");
  const messages = written ? itemsOf(written) : loose;
  if (whole && loose.length + (ownTools.length > 0 ? ofKind("tools").length : 0) > 0)
    notes.push("Only the request was read, not the tools or messages outside it.");
  const { provider, writtenIndex, ...request } = readRequest(body, list.tools, notes);
  return {
    ...request,
    kind: "request",
    shape: `${provider} ${whole ? "request" : "messages"}`,
    syntax,
    notes: [...new Set(notes)],
    locate,
    locateMessage: (index) => spanOf((messages[writtenIndex(index)] ?? written)?.node ?? START),
  };
}

/** The values that have a shape. One that needs code to be run is refused, unless the tools can do without it. */
function usable({ documents, syntax }: Reading, notes: string[]): Recognised[] {
  const isSure = (document: Found): boolean => !isDoubtful(document) && recognise(document)?.kind === "tools";
  const skipsDoubtful = /literal|Markdown/.test(syntax) && documents.some(isSure);
  const found: Recognised[] = [];
  let firstCode: Unreadable | undefined;
  let unknown = 0;
  for (const document of documents) {
    const shape = skipsDoubtful && isDoubtful(document) ? undefined : recognise(document);
    const [code] = codeIn(document.node);
    if (code) {
      const refusal = new Unreadable(
        code,
        `${code.what} has no value until it is run. Write its value in its place.`,
      );
      const isToolList = /tools$/i.test(document.name ?? "") && document.node.kind === "array";
      if (shape ? shape.kind !== "messages" : isToolList) throw refusal;
      if (shape) notes.push(`Messages were left out. ${code.what} has no value until it is run.`);
      firstCode ??= refusal;
    } else if (shape) found.push(shape);
    else if (!document.name) unknown++;
  }
  if (found.length === 0) throw firstCode ?? new Unreadable(documents[0]?.node ?? START, NOTHING_FOUND);
  if (unknown > 0) notes.push(`Skipped ${plural(unknown, "value")} with no tools or messages.`);
  return found;
}

/** Gemini's SDKs have them under `config`. */
function toolListsOf(request: Found): Found[] {
  return [request, child(request, "config")].flatMap((holder) =>
    toolFieldsOf(asObject(holder.value)).map((field) => child(holder, field)),
  );
}

function noteSurroundings(found: Recognised[], notes: string[]): void {
  const fields = found.flatMap(({ kind, value, around }) => {
    const isList = kind === "tools" && isObject(value) && !toolForm(value);
    return isList ? [...around, ...Object.keys(omit(value, toolFieldsOf(value)))] : around;
  });
  const names = [...new Set(fields)].filter((field) => field !== "jsonrpc" && field !== "id");
  const [credentials, others] = [true, false].map((is) =>
    listed(names.filter((name) => isCredentialName(name) === is)),
  );
  if (credentials) notes.push(`Credentials were discarded from ${credentials}.`);
  if (others) notes.push(`Not read: ${others}.`);
}

function importTools(
  { tools, provider }: ToolList,
  holders: Found[],
  notes: string[],
): Pick<Imported, "kind" | "board" | "shape" | "history" | "model"> {
  const [first] = holders;
  if (tools.length === 0)
    throw new Unreadable(first?.node ?? START, ["There are no function tools here.", ...notes].join(" "));
  const noun = provider === "JSON Schema" ? "" : provider ? " tool" : "Function";
  return {
    kind: "tools",
    board: newBoard({ tools }),
    shape: `${provider}${noun}${tools.length > 1 ? "s" : ""}`,
    history: [],
    model: asText(asObject(first?.value).model) || undefined,
  };
}

function importBoard(found: Found): Omit<Imported, "syntax" | "notes"> {
  const opened = openBoard(found.value);
  if (!opened.ok) throw new Unreadable(found.node, opened.error);
  const board = opened.value;
  const raw = rawTurnOf(board);

  const rawIndex = asArray(asObject(found.value).turns).findIndex((turn) => asObject(turn).id === raw?.id);
  return {
    kind: "board",
    board,
    shape: "Callboard board",
    history: raw ? checkHistory(asObject(storedJson(raw.body))) : [],
    locate: (index, path) => {
      const { node } = child(child(child(found, "tools"), index), "source");
      return locateIn(childNode(node, "function") ?? node, path);
    },
    locateField: (path) => locateIn(found.node, path),
    locateMessage: (index) =>
      locateIn(found.node, ["turns", rawIndex, "body", raw?.api === "chat" ? "messages" : "input", index]),
  };
}
