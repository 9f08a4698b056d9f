import { describe, expect, test } from "vitest";
import { applyEdits } from "./finding";
import { fixTool } from "./fix-tool";
import { closed, findingsOf, object, toolOf } from "./testing/tools";

const text = { type: "string" };
const nothing = { type: "null" };
const place = { $ref: "#/$defs/place" };
const fixed = (parameters, target) => JSON.parse(fixTool(toolOf(parameters), target).source).parameters;
const errorsLeft = (parameters, target) =>
  fixTool(toolOf(parameters), target).remaining.filter(({ severity }) => severity === "error");

describe("an optional property becomes required and nullable", () => {
  test.each([
    [text, { type: ["string", "null"] }],
    [
      { ...text, enum: ["a"] },
      { type: ["string", "null"], enum: ["a", null] },
    ],
    [{ const: 1 }, { type: ["integer", "null"], enum: [1, null] }],
    [{ anyOf: [text, nothing] }, { anyOf: [text, nothing] }],
    [{ anyOf: [text, { not: {} }] }, { anyOf: [text, nothing] }],
    [{ oneOf: [text, { type: "number" }] }, { anyOf: [text, { type: "number" }, nothing] }],
    [
      { allOf: [place], description: "Where." },
      { anyOf: [place, nothing], description: "Where." },
    ],
    [
      { ...text, format: "uri", description: "A link." },
      { type: ["string", "null"], description: 'A link. (format: "uri")' },
    ],
  ])("%j", (before, after) => {
    const $defs = { place: text };
    expect(fixed(object({ a: before }, { $defs }), "openai-strict")).toEqual(closed({ a: after }, { $defs }));
  });

  test("but not a required one that refers to it", () => {
    const schema = object({ a: text, b: { $ref: "#/properties/a" } }, { required: ["b"] });
    expect(fixed(schema, "openai-strict").properties).toEqual({ a: { type: ["string", "null"] }, b: text });
  });
});

test.each([
  ["gemini", { type: ["integer", "null"] }, { type: "integer", nullable: true }],
  ["gemini", { type: ["array", "string"], items: text }, { anyOf: [{ type: "array", items: text }, text] }],
  ["gemini", { const: "yes" }, { type: "string", enum: ["yes"] }],
  ["gemini", { type: "integer", enum: [3, 1, 2] }, { type: "integer", minimum: 1, maximum: 3 }],
  ["gemini", { type: "integer", enum: [1, 5] }, { type: "integer", description: "(enum: [1,5])" }],
  ["gemini", { type: "integer", minimum: 0, exclusiveMinimum: true }, { type: "integer", minimum: 1 }],
  [
    "gemini",
    { type: "array", items: [text, text], additionalItems: false },
    { type: "array", items: text, maxItems: 2 },
  ],
  ["openai", { type: "tuple" }, { type: "array", items: {} }],
  ["openai", { type: "any" }, {}],
  ["openai", { ...text, pattern: "(?<a>[\\w-.])" }, { ...text, pattern: "([\\w\\-.])" }],
  ["mcp", { type: "boolean", default: "False" }, { type: "boolean", default: false }],
  [
    "mcp",
    object({ b: { ...text, required: true }, c: { ...text, required: false } }),
    object({ b: text, c: text }, { required: ["b"] }),
  ],
  ["mcp", object({ city: text }, { required: ["City"] }), object({ city: text }, { required: ["city"] })],
  ["mcp", object({ b: "string", required: ["b"] }), object({ b: text }, { required: ["b"] })],
  ["llama.cpp", { ...text, pattern: "^\\d[\\w.]" }, { ...text, pattern: "^[0-9][A-Za-z0-9_.].*$" }],
  ["ollama", { ...text, const: "a", minLength: 1 }, { ...text, enum: ["a"], minLength: 1 }],
])("on %s, %j", (target, before, after) => {
  expect(fixed(object({ a: before }), target)).toEqual(object({ a: after }));
});

test("references are written out for Gemini, and their definitions go", () => {
  const schema = object(
    { a: { ...place, description: "From." } },
    { $defs: { place: object({ town: { $ref: "#/$defs/town" } }), town: text } },
  );
  expect(fixed(schema, "gemini")).toEqual(object({ a: object({ town: text }, { description: "From." }) }));
});

test("a property that contains itself moves into $defs", () => {
  const node = (ref) => closed({ below: { type: "array", items: { $ref: ref } } });
  expect(fixed(closed({ tree: node("#/properties/tree") }), "openai-strict")).toEqual(
    closed({ tree: { $ref: "#/$defs/tree" } }, { $defs: { tree: node("#/$defs/tree") } }),
  );
});

test("a renamed parameter keeps its place and stays required", () => {
  const { properties, required } = fixed(closed({ "where[author]": text, b: text }), "anthropic");
  expect([Object.keys(properties), required]).toEqual([
    ["where_author", "b"],
    ["where_author", "b"],
  ]);
});

describe("what cannot be fixed is left and explained", () => {
  test.each([
    [{ type: "object" }, "free-form"],
    [object({}), "free-form"],
    [{ type: "object", additionalProperties: text }, "free-form"],
    [closed({ b: text }, { additionalProperties: true }), "free-form"],
    [object({ b: text }, { required: ["b"], patternProperties: { "^x": text } }), "shut out"],
    [{ description: "Any value." }, "name its types"],
    [{ type: "array" }, "what it holds"],
  ])("%j", (schema, words) => {
    expect(fixed(closed({ a: schema }), "openai-strict")).toEqual(closed({ a: schema }));
    expect(errorsLeft(closed({ a: schema }), "openai-strict")[0].message).toContain(words);
  });

  test("references that double at each step, or loop", () => {
    const step = (i) => object({ a: { $ref: `#/$defs/d${i}` }, b: { $ref: `#/$defs/d${i}` } });
    const $defs = Object.fromEntries(
      Array.from({ length: 40 }, (_, i) => [`d${i}`, i < 39 ? step(i + 1) : text]),
    );
    const looping = object({ a: { ...text, $defs: { up: { $ref: "#" } } } });
    for (const schema of [{ ...step(0), $defs }, object({ a: { $ref: "#" } }), looping])
      expect(fixed(schema, "gemini")).toEqual(schema);
  });

  test("broken JSON", () => {
    expect(fixTool("{", "openai")).toMatchObject({
      source: "{",
      changes: [],
      remaining: [{ rule: "unreadable" }],
    });
  });
});

test("each change says how it changes the meaning, if it does", () => {
  const meaningOf = (oneOf) =>
    fixTool(toolOf(closed({ a: { oneOf } })), "openai-strict").changes[0].changesMeaning;
  const tagged = (kind) => closed({ kind: { ...text, const: kind } });
  expect(meaningOf([tagged("disc"), tagged("square")])).toBeUndefined();
  expect(meaningOf([{ type: "integer" }, { type: "number" }])).toContain("several branches");
});

describe("formatting", () => {
  test("tabs, CRLF, one-line objects, key order and exact numbers stay", () => {
    const lines = (...middle) =>
      ["{", '\t"name": "a",', '\t"parameters": {', '\t\t"type": "object",', ...middle, "\t}", "}"].join(
        "\r\n",
      );
    const before = lines(
      '\t\t"properties": { "2": { "type": "int", "maximum": 12345678901234567890 }, "1": {"type": "number", "default": 1.0} },',
      '\t\t"required": ["1"]',
    );
    expect(fixTool(before, "openai-strict").source).toBe(
      lines(
        '\t\t"properties": { "2": { "type": ["integer", "null"], "maximum": 12345678901234567890 }, "1": {"type": "number", "default": 1.0} },',
        '\t\t"required": ["1", "2"],',
        '\t\t"additionalProperties": false',
      ),
    );
  });

  test("a removed keyword takes its line with it", () => {
    const source = toolOf({ $schema: "x", ...object({ a: text }), additionalProperties: false });
    expect(fixTool(source, "gemini").source).toBe(toolOf(object({ a: text })));
  });

  test("a key written twice goes only with its own fix", () => {
    const source = '{"name":"a.b","description":"One.","description":"Two."}';
    expect(findingsOf(source, "openai").map(({ fix }) => applyEdits(source, fix.edits))).toEqual([
      '{"name":"a_b","description":"One.","description":"Two."}',
      '{"name":"a.b","description":"Two."}',
    ]);
  });

  test("a property named __proto__ is data", () => {
    const source = '{"name":"a","parameters":{"type":"object","properties":{"__proto__":{"type":"str"}}}}';
    expect(fixTool(source, "mcp").source).toBe(source.replace('"str"', '"string"'));
  });
});
