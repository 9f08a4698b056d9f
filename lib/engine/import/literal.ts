import { type ExactNumber, type Json, type JsonPath, valueAt } from "../json/value";
import { MAX_DEPTH } from "../limits";

/** A place in the text as it was given. */
export type Span = { offset: number; length: number };
export type Entry = { key: string; keySpan: Span; node: Literal };

/** A value as it was written, in any syntax: with its places and its duplicate keys. */
export type Literal = Span & {
  /** Known to hold no code and no key twice, so nothing need look inside for those. */
  isPlain?: boolean;
} & (
    | { kind: "scalar"; value: null | boolean | number | ExactNumber | string }
    | { kind: "array"; items: Literal[] }
    | { kind: "object"; entries: Entry[] }
    /** Something that has a value only when it is run. `what` names it. */
    | { kind: "code"; what: string; variable?: string }
  );

/** A value and where it was written, or the nearest place that is known. */
export type Found = { value: Json | undefined; node: Literal };

/** Carries a refusal out of the recursive readers. The entry points turn it into a value. */
export class Unreadable extends Error {
  constructor(
    readonly span: Span,
    message: string,
  ) {
    super(message);
  }
}

/** The limit is on a schema, which sits a few levels down in a request. */
export const MAX_TEXT_DEPTH = MAX_DEPTH + 10;
export const CUT_OFF = "The text ends too early, as if cut off.";
export const TOO_DEEP = `Nested deeper than the limit of ${MAX_DEPTH} levels.`;

export const spanOf = ({ offset, length }: Span): Span => ({ offset, length });
export const leafAt = (span: Span): Literal => ({ kind: "scalar", value: null, ...spanOf(span) });
export const entriesOf = (node: Literal): Entry[] => (node.kind === "object" ? node.entries : []);
export const childrenOf = (node: Literal): Literal[] =>
  node.kind === "array" ? node.items : entriesOf(node).map((entry) => entry.node);

export function toJson(node: Literal, depth = 0): Json {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "code") return null;
  if (depth >= MAX_TEXT_DEPTH) throw new Unreadable(node, TOO_DEEP);
  if (node.kind === "array") return node.items.map((item) => toJson(item, depth + 1));
  // fromEntries keeps a key named __proto__ as data.
  return Object.fromEntries(node.entries.map((entry) => [entry.key, toJson(entry.node, depth + 1)]));
}

export const foundIn = (node: Literal): Found => ({ value: toJson(node), node });

export const childNode = (node: Literal, key: string | number): Literal | undefined =>
  node.kind === "array"
    ? node.items[Number(key)]
    : entriesOf(node).findLast((entry) => entry.key === key)?.node;

export const child = ({ value, node }: Found, key: string | number): Found => ({
  value: valueAt(value, [key]),
  node: childNode(node, key) ?? leafAt(node),
});

export const itemsOf = (list: Found): Found[] =>
  Array.isArray(list.value) ? list.value.map((_, index) => child(list, index)) : [];

/** As far along the path as the text goes. A field's place starts at its key. */
export function locateIn(root: Literal, path: JsonPath): Span {
  let node = root;
  let start = root.offset;
  for (const key of path) {
    const next = childNode(node, key);
    if (!next) break;
    const keyAt = entriesOf(node).find((entry) => entry.node === next)?.keySpan.offset ?? next.offset;
    // A value that is used by name was written before its key.
    start = Math.min(keyAt, next.offset);
    node = next;
  }
  return { offset: start, length: node.offset + node.length - start };
}
