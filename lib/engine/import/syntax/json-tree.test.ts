import fc from "fast-check";
import { parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { parseExactly } from "../../json/parse";
import { childrenOf, toJson } from "../literal";
import { jsonTree } from "./json-tree";

const treeOf = (text) => jsonTree({ text, origin: (offset) => offset }, JSON.parse(text));
const ours = (node) => [node.offset, node.length, childrenOf(node).map(ours)];
const theirs = ({ type, offset, length, children = [] }) =>
  type === "property" ? theirs(children[1]) : [offset, length, children.map(theirs)];

test("every value is found where a parser finds it, whatever its strings hold", () => {
  const value = fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},: a\u00a0') });
  fc.assert(
    fc.property(value, fc.constantFrom(0, 2), (json, indent) => {
      const text = ` ${JSON.stringify(json, null, indent)}\n`;
      expect(ours(treeOf(text))).toEqual(theirs(parseTree(text)));
      expect(toJson(treeOf(text))).toEqual(parseExactly(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['[{"a": ":"}, {"a": {"a": 1}}]', true],
  ['[{"a": 1, "\\u0061": 2}]', false],
])("%s has no key twice: %s", (text, isPlain) => {
  expect(treeOf(text).isPlain).toBe(isPlain);
});
