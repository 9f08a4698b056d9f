import type { Node } from "jsonc-parser";
import type { JsonPath } from "./value";

export const keyOf = (property: Node): string => property.children?.[0]?.value;
/** An item of a list is its own value. */
export const valueNodeOf = (member: Node): Node =>
  (member.type === "property" && member.children?.[1]) || member;

export const endOf = (node: Node): number => node.offset + node.length;

const WORTH_AN_INDEX = 30;
const indexes = new WeakMap<Node, Map<string, Node>>();

/** Of a key written twice the last counts, as in JSON.parse. */
export function memberOf(node: Node, key: string | number): Node | undefined {
  if (node.type !== "object") return node.children?.[Number(key)];
  if ((node.children?.length ?? 0) < WORTH_AN_INDEX)
    return node.children?.findLast((property) => keyOf(property) === String(key));
  if (!indexes.has(node))
    indexes.set(node, new Map(node.children?.map((property) => [keyOf(property), property])));
  return indexes.get(node)?.get(String(key));
}

/** The value at the path, or the nearest one above it. */
export function nodeAt(root: Node, path: JsonPath): Node {
  let node = root;
  for (const key of path) {
    const member = memberOf(node, key);
    if (!member) break;
    node = valueNodeOf(member);
  }
  return node;
}

/** What to underline for a value: a scalar itself, else its key, else its opening bracket. */
export function underline(node: Node, onKey = false): { offset: number; length: number } {
  const key = node.parent?.type === "property" ? node.parent.children?.[0] : undefined;
  const shown = onKey || node.children ? (key ?? node) : node;
  return { offset: shown.offset, length: shown.children ? 1 : shown.length };
}

export function duplicateKeysIn(node: Node, path: JsonPath = [], found: JsonPath[] = []): JsonPath[] {
  const repeated = new Set<string | number>();
  node.children?.forEach((member, index) => {
    const key = node.type === "object" ? keyOf(member) : index;
    const value = valueNodeOf(member);
    if (memberOf(node, key) !== member) repeated.add(key);
    else if (value.children) duplicateKeysIn(value, [...path, key], found);
  });
  for (const key of repeated) found.push([...path, key]);
  return found;
}
