// jsonc-parser's `modify` reformats every line that it touches and parses the text again for each change.
import type { Node } from "jsonc-parser";
import { parseExactly } from "../json/parse";
import { endOf, keyOf, memberOf, valueNodeOf } from "../json/syntax-tree";
import { isObject, type Json, type JsonObject, stringifyJson } from "../json/value";
import type { Edit } from "./finding";

/** An item of a list, or a property. `old` is the one in the text whose place it takes. */
type Member = { key?: string; value: Json; old?: Node };

const isContainer = (value: Json | undefined): boolean => Array.isArray(value) || isObject(value);

const differs = (source: string, node: Node, value: Json): boolean =>
  stringifyJson(parseExactly(source.slice(node.offset, endOf(node)))) !== stringifyJson(value);

/** The small edits that make the text at `node` hold `value`. What is new follows the style around it. */
export function rewrite(source: string, node: Node, value: Json, dropsShadowedKeys = false): Edit[] {
  const edits: Edit[] = [];
  const unit = /\n([ \t]+)/.exec(source)?.[1] ?? "  ";
  const space = /": /.test(source) ? " " : "";
  const replace = (offset: number, end: number, text: string): void => {
    edits.push({ offset, length: end - offset, text });
  };

  /** The line break and indent before a container's members, or nothing if they share its line. */
  const marginIn = (container: Node | undefined): string => {
    const first = container?.children?.[0];
    return (first && /\r?\n[ \t]*$/.exec(source.slice(container.offset + 1, first.offset))?.[0]) || "";
  };
  const marginAt = ({ parent }: Node): string =>
    marginIn(parent?.type === "property" ? parent.parent : parent);

  const print = ({ key, value }: Member, margin: string): string => {
    const label = key === undefined ? "" : `${JSON.stringify(key)}:${space}`;
    if (!isContainer(value)) return label + stringifyJson(value);
    const members = membersOf(value);
    const isShort = Array.isArray(value) ? !value.some(isContainer) : members.length === 0;
    const inner = margin && !isShort ? margin + unit : "";
    const text = members.map((member) => print(member, inner)).join(`,${inner || space}`);
    const body = inner ? inner + text + margin : text;
    return label + (Array.isArray(value) ? `[${body}]` : `{${body}}`);
  };

  const visit = (node: Node, value: Json): void => {
    const olds = node.children ?? [];
    const members =
      node.type === "object" && isObject(value)
        ? matchProperties(node, value)
        : node.type === "array" && Array.isArray(value)
          ? matchItems(olds, value, source)
          : [];
    const successors = new Map(members.map((member) => [member.old, member]));
    const isShadowed = (old: Node): boolean =>
      isObject(value) && old.type === "property" && Object.hasOwn(value, keyOf(old)) && !successors.has(old);
    const stays = (old: Node): boolean => successors.has(old) || (!dropsShadowedKeys && isShadowed(old));
    const firstKept = olds.find(stays);
    if (!firstKept) {
      if (differs(source, node, value)) replace(node.offset, endOf(node), print({ value }, marginAt(node)));
      return;
    }
    let end = olds[0]?.offset ?? 0;
    if (end < firstKept.offset) replace(end, firstKept.offset, "");
    for (const old of olds) {
      const member = successors.get(old);
      const keyNode = old.children?.[0];
      if (member?.key !== undefined && keyNode && member.key !== keyNode.value)
        replace(keyNode.offset, endOf(keyNode), JSON.stringify(member.key));
      if (member) visit(valueNodeOf(old), member.value);
      else if (!stays(old) && old.offset > firstKept.offset) replace(end, endOf(old), "");
      end = endOf(old);
    }
    const margin = marginIn(node);
    const added = members.flatMap((member) =>
      member.old ? [] : `,${margin || space}${print(member, margin)}`,
    );
    if (added.length > 0) replace(end, end, added.join(""));
  };

  visit(node, value);
  return edits;
}

const membersOf = (value: Json): Member[] =>
  Array.isArray(value)
    ? value.map((item) => ({ value: item }))
    : Object.entries(value as JsonObject).map(([key, item = null]) => ({ key, value: item }));

/** A new key that stands where a removed one stood is that one, renamed. */
function matchProperties(node: Node, object: JsonObject): Member[] {
  const olds = node.children ?? [];
  const positions = new Map(olds.map((old, index) => [old, index]));
  const taken = new Set<Node>();
  let next = 0;
  return membersOf(object).map((member) => {
    const candidate = olds[next];
    const isFree = candidate && !taken.has(candidate) && !Object.hasOwn(object, keyOf(candidate));
    const old = memberOf(node, member.key ?? "") ?? (isFree ? candidate : undefined);
    if (old) {
      taken.add(old);
      next = (positions.get(old) ?? 0) + 1;
    }
    return { ...member, old };
  });
}

/** In a list that shrank, the items that differ are the ones that went. */
function matchItems(olds: Node[], items: Json[], source: string): Member[] {
  let skipped = 0;
  return items.map((value, index) => {
    while (skipped < olds.length - items.length && differs(source, olds[index + skipped] as Node, value))
      skipped++;
    return { value, old: olds[index + skipped] };
  });
}
