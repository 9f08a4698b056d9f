import { expect, test } from "vitest";
import { findingsIn, lintTools } from "./lint-tools";
import { TARGETS } from "./targets";
import { closed, findingsOf, object, toolOf } from "./testing/tools";

const text = { type: "string" };
const underlined = (source, target) =>
  findingsOf(source, target).map(({ offset, length }) => source.slice(offset, offset + length));
const board = (count, parameters = closed({}), more = {}) =>
  Array.from({ length: count }, (_, i) =>
    toolOf(parameters, { name: `t${i}`, description: `Does thing ${i}.`, ...more }),
  );
const marked = (sources, target) =>
  lintTools(sources, [target]).flatMap((result, index) =>
    result[target].map(({ rule, severity }) => [index, rule, severity]),
  );

test("broken JSON is an error at its place on every target", () => {
  const [result] = lintTools(['{"name": "a",}'], TARGETS);
  for (const target of TARGETS) {
    expect(result[target]).toMatchObject([{ severity: "error" }]);
    expect(findingsOf('{"name": "a",}', target)).toMatchObject([
      { severity: "error", offset: 12, length: 1 },
    ]);
  }
});

test("a wrong value is underlined itself, and a wrong keyword or object at its key", () => {
  const source = toolOf(
    object({ a: { type: "int" }, "b/c": { type: "array" }, d: { ...text, maxLenght: 3 } }),
  );
  expect(underlined(source, "openai")).toEqual(['"int"', '"b/c"', '"maxLenght"']);
  expect(findingsOf(source, "openai")[1].pointer).toBe("/parameters/properties/b~1c");
});

test("pointers start at the function object, and offsets at the source", () => {
  const source = '{"type": "function", "function": {"name": "a.b", "description": "Waters a bed."}}';
  expect(findingsOf(source, "openai")).toMatchObject([{ pointer: "/name", offset: source.indexOf('"a.b"') }]);
});

test("a repeated name or description marks the later tool", () => {
  const sources = [toolOf(closed({})), toolOf(closed({})), toolOf(closed({}), { name: "other" })];
  expect(marked(sources, "anthropic")).toEqual([
    [1, "duplicate-name", "error"],
    [2, "duplicate-description", "advice"],
  ]);
  expect(marked(sources, "openai")[0]).toEqual([1, "duplicate-name", "warning"]);
  expect(marked(sources.slice(1), "anthropic")).toEqual([[1, "duplicate-description", "advice"]]);
});

test.each([
  ["openai", 128, closed({}), {}, "openai-tool-count", "error"],
  ["gemini", 512, object({}), {}, "gemini-tool-count", "warning"],
  ["anthropic-strict", 20, closed({}), {}, "anthropic-strict-tool-count", "error"],
  ["anthropic", 20, closed({}), { strict: true }, "anthropic-strict-tool-count", "error"],
  [
    "anthropic-strict",
    12,
    closed({ a: text, b: text }, { required: [] }),
    {},
    "anthropic-strict-optional-count",
    "error",
  ],
  [
    "anthropic-strict",
    16,
    closed({ a: { type: ["string", "null"] } }),
    {},
    "anthropic-strict-union-count",
    "error",
  ],
])("%s takes %i such tools, and marks only the next", (target, most, parameters, more, rule, severity) => {
  expect(marked(board(most, parameters, more), target)).toEqual([]);
  expect(marked(board(most + 2, parameters, more), target)).toEqual([[most, rule, severity]]);
});

test("an edit to one of 2,000 tools lints that one alone", () => {
  const sources = board(2000, object({ a: { type: "int" } }));
  const before = lintTools(sources, ["mcp"]);
  const after = lintTools(sources.with(7, toolOf(object({}))), ["mcp"]);
  expect(after.flatMap(({ mcp }, index) => (mcp === before[index].mcp ? [] : index))).toEqual([7]);
});

test("only the tool that is asked for gets places and fixes, and it is still judged with the others", () => {
  const source = toolOf(object({ a: { type: "int" } }));
  expect(lintTools([source], ["mcp"])[0].mcp[0]).not.toHaveProperty("fix");
  expect(findingsIn([source, source], 1, "mcp")).toMatchObject([
    { rule: "duplicate-name", offset: source.indexOf(JSON.stringify(JSON.parse(source).name)) },
    { rule: "type-name", fix: { title: 'Write "type": "integer"' } },
  ]);
});

test("a rule reports at most 100 findings of a tool, and says how many more there are", () => {
  const properties = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`p${i}`, { type: "int" }]));
  const findings = findingsOf(toolOf(object(properties)), "mcp");
  expect(findings).toHaveLength(100);
  expect(findings[99].message).toContain("50 more");
});

test("in a very large object only the first findings carry a fix of their own", () => {
  const properties = Object.fromEntries(Array.from({ length: 30_000 }, (_, i) => [`p${i}`, "string"]));
  const source = JSON.stringify({
    name: "a",
    description: "Big.",
    parameters: { type: "object", properties },
  });
  const findings = findingsOf(source, "openai");
  expect(findings).toHaveLength(100);
  expect(findings.flatMap(({ fix }, index) => (fix ? index : []))).toEqual([0, 1]);
});
