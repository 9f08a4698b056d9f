import { isObject, type Json, stringifyJson } from "../../json/value";
import { childNode, childrenOf, entriesOf, type Literal, leafAt, toJson } from "../literal";

/** Two-space JSON. A key that was written twice stays twice, for the linter to point at. */
export const toolSource = (value: Json | undefined, node: Literal): string =>
  hasDuplicateKeys(node) ? print(value, node) : stringifyJson(value, 2);

function hasDuplicateKeys(node: Literal): boolean {
  if (node.kind === "scalar" || node.isPlain) return false;
  const keys = entriesOf(node).map((entry) => entry.key);
  return new Set(keys).size < keys.length || childrenOf(node).some(hasDuplicateKeys);
}

function print(value: Json | undefined, node: Literal): string {
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n  ${lines.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
  if (Array.isArray(value)) {
    const items = value.map((item, index) => print(item, childNode(node, index) ?? leafAt(node)));
    return block("[", items, "]");
  }
  if (!isObject(value)) return stringifyJson(value ?? null);
  const last = new Map(entriesOf(node).map((entry) => [entry.key, entry]));
  const lines = entriesOf(node)
    .filter(({ key }) => Object.hasOwn(value, key))
    .map((entry) => {
      const item = last.get(entry.key) === entry ? value[entry.key] : toJson(entry.node);
      return `${JSON.stringify(entry.key)}: ${print(item, entry.node)}`;
    });
  return block("{", lines, "}");
}
