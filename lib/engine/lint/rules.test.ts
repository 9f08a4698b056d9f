// Model-labelled: each row is a schema, and what one rule says of it on the targets that matter.
import { expect, test } from "vitest";
import { closed, findingsOf, object, toolOf } from "./testing/tools";
import { TOOL_RULES } from "./tool-rules";

const text = { type: "string" };
const field = (schema, more?) => toolOf(closed({ a: schema }, more));
const pattern = (source) => field({ type: "string", pattern: source });
const many = (count, schema) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`p${i}`, schema]));
const words = (count, length = 4) => Array.from({ length: count }, (_, i) => String(i).padStart(length, "w"));
const nested = (levels) => (levels === 0 ? text : closed({ a: nested(levels - 1) }));
const named = (name) => toolOf(closed({}), { name });
const TUPLE = { type: "array", items: [text] };
const DRAFT_7 = { $schema: "http://json-schema.org/draft-07/schema#" };
const TREE = { $defs: { tree: closed({ next: { $ref: "#/$defs/tree" } }) } };
const PLACE = { $defs: { place: text } };

/** The rule, a tool, and the targets where it is an error (E), a warning (W), advice (A) or fine (-). */
const ROWS = [
  ["duplicate-key", '{"name": "a", "name": "b"}', "W openai, W mcp"],
  ["tool-type", '{"type": "Function", "function": {"name": "a"}}', "E openai, - mcp"],
  ["misplaced-field", toolOf(object({ a: text }), { required: ["a"] }), "W openai"],
  ["misplaced-field", toolOf(undefined, { input_schema: object({}) }), "W openai"],
  ["misplaced-field", toolOf(object({}), { cache_control: {} }), "- openai"],
  ["field-type", toolOf("{}"), "E openai, E ollama, W llama.cpp"],
  ["field-type", toolOf(null, { description: null, strict: null }), "- openai"],
  ["openai-name", named("x".repeat(64)), "- openai"],
  ["openai-name", named("x".repeat(65)), "E openai, E openai-strict"],
  ["anthropic-name", named("x".repeat(129)), "E anthropic"],
  ["gemini-name", named("2fa"), "E gemini"],
  ["mcp-name", named("a b"), "W mcp"],
  [
    "openai-strict-ref-place",
    toolOf(closed({ a: text, b: { $ref: "#/properties/a" } })),
    "E openai-strict, - openai",
  ],
  ["openai-strict-ref-place", field({ $ref: "#" }), "- openai-strict"],
  ["misspelt-keyword", field({ type: "string", descripton: "A.", max_length: 3 }), "W openai, W mcp"],
  ["misspelt-keyword", toolOf({ type: "object", city: text }), "W openai"],
  ["misspelt-keyword", field({ ...text, "x-order": 1, example: "a", optional: true, unit: "m" }), "- openai"],
  ["type-name", field({ type: "float" }), "E openai, E gemini, E mcp, W ollama, W llama.cpp"],
  ["type-name", field({ type: "STRING" }), "E openai, - gemini"],
  [
    "required-flag",
    field({ type: "array", items: object({ b: { ...text, required: true } }) }),
    "E openai, W ollama",
  ],
  ["invalid-keyword", field(TUPLE), "E mcp, W ollama"],
  ["invalid-keyword", field(TUPLE, DRAFT_7), "- mcp, E anthropic"],
  ["invalid-keyword", field({ ...text, maxLength: "3" }), "E openai, W gemini, W ollama"],
  ["invalid-keyword", toolOf(object([])), "E ollama"],
  ["invalid-keyword", toolOf(object({ a: "string" })), "E openai, E ollama"],
  ["invalid-keyword", toolOf(object({ a: text }, { required: ["a", "a"] })), "E openai, W ollama"],
  ["root-combinator", toolOf(object({}, { not: { required: ["a"] } })), "E openai, - anthropic, - mcp"],
  ["root-type", toolOf({ type: "array", items: text }), "E openai, E anthropic, E mcp, W gemini"],
  ["root-type", toolOf({ type: ["object", "null"] }), "E ollama"],
  ["root-type", toolOf(undefined), "- openai, - mcp"],
  ["root-properties", toolOf({ type: "object" }), "E openai, - mcp"],
  ["root-properties", field({ type: "object" }), "- openai"],
  [
    "openai-strict-keyword",
    field({ type: "array", items: text, uniqueItems: true }),
    "E openai-strict, - openai",
  ],
  ["openai-sdk-keyword", toolOf(closed({}, { minProperties: 1 })), "W openai-strict"],
  ["anthropic-strict-keyword", field({ type: "array", items: text, minItems: 1 }), "- anthropic-strict"],
  ["anthropic-strict-keyword", field({ type: "array", items: text, minItems: 2 }), "E anthropic-strict"],
  ["anthropic-strict-any-of", field({ ...text, anyOf: [text] }), "E anthropic-strict"],
  [
    "anthropic-strict-all-of",
    field({ allOf: [{ $ref: "#/$defs/place" }, text] }, PLACE),
    "E anthropic-strict",
  ],
  ["anthropic-strict-all-of", field({ allOf: [{ $ref: "#/$defs/place" }] }, PLACE), "- anthropic-strict"],
  ["anthropic-strict-all-of", field({ allOf: [text, { type: "number" }] }), "E anthropic-strict"],
  ["anthropic-strict-enum", field({ enum: [[1]] }), "E anthropic-strict"],
  ["anthropic-strict-recursion", field({ $ref: "#/$defs/tree" }, TREE), "E anthropic-strict, - anthropic"],
  ["anthropic-strict-recursion", field({ $ref: "#/$defs/place" }, PLACE), "- anthropic-strict"],
  ["anthropic-strict-complexity", toolOf(object(many(24, text))), "E anthropic-strict"],
  ["anthropic-strict-complexity", toolOf(object(many(23, text))), "- anthropic-strict"],
  ["gemini-ref", field({ $ref: "#/$defs/place" }, PLACE), "E gemini"],
  ["gemini-combinator", field({ oneOf: [text] }), "W gemini"],
  ["gemini-keyword", field({ ...text, examples: ["a"] }), "E gemini"],
  ["gemini-type-list", field({ type: ["string"] }), "E gemini"],
  ["gemini-enum", field({ enum: ["a"] }), "E gemini"],
  ["gemini-enum", field({ type: "integer", enum: ["1"] }), "W gemini"],
  ["gemini-enum", field({ ...text, format: "enum" }), "E gemini"],
  ["gemini-properties", field({ ...text, properties: {} }), "E gemini"],
  ["ollama-dropped", field({ type: "integer", minimum: 1 }), "W ollama"],
  [
    "ollama-dropped",
    toolOf(object({ a: { type: "array", title: "A", items: { type: "integer", minimum: 1 } } })),
    "- ollama",
  ],
  ["llama-ignored", field({ type: "number", minimum: 1 }), "W llama.cpp"],
  ["llama-ignored", field({ type: "integer", minimum: 1 }), "- llama.cpp"],
  ["llama-grammar", field({ ...text, maxLength: 2000 }), "W llama.cpp"],
  ["invalid-pattern", pattern("(a"), "E openai, W anthropic"],
  ["invalid-pattern", pattern("(?P<a>b)"), "W openai"],
  ["openai-pattern", pattern("(?<year>a)"), "E openai"],
  ["openai-pattern", pattern("[\\w-.]"), "E openai"],
  ["openai-pattern", pattern("^\\\\p[-\\w.][^-\\d][a-z-\\d][\\w-]\\u00e9\\A$"), "- openai"],
  ["pattern-lookaround", pattern("(?<!a)b"), "E openai-strict, E anthropic-strict, - openai"],
  ["pattern-lookaround", pattern("\\(?=[(?=]"), "- openai-strict"],
  ["anthropic-strict-pattern", pattern("\\bword"), "E anthropic-strict, - openai-strict"],
  ["anthropic-strict-pattern", pattern("a{1,5000}"), "W anthropic-strict"],
  ["llama-pattern-anchors", pattern("a"), "W llama.cpp"],
  ["llama-pattern-escape", pattern("^\\d$"), "W llama.cpp"],
  ["impossible-branch", field({ anyOf: [text, { not: {} }] }), "W openai-strict, - openai"],
  ["untyped", field({ type: "array", items: {} }), "E openai-strict, W gemini, - openai"],
  ["untyped", field({ enum: ["a"] }), "W openai-strict"],
  ["untyped", field({ properties: { b: text } }), "E gemini"],
  [
    "array-items",
    field({ anyOf: [{ type: ["array", "null"], prefixItems: [text] }] }),
    "E openai, E gemini, - anthropic",
  ],
  ["boolean-schema", field(true), "E anthropic-strict, E ollama, W openai-strict, - openai"],
  ["anthropic-parameter-name", toolOf(object({ $top: text })), "E anthropic, - openai"],
  ["gemini-parameter-name", toolOf(object({ "a-b": text })), "W gemini"],
  ["broken-ref", field({ $ref: "#/$defs/gone" }), "W openai, W anthropic-strict, W mcp"],
  ["broken-ref", field({ $ref: "https://example.com/a.json" }), "E anthropic-strict, W anthropic"],
  ["broken-ref", field({ $ref: "#here" }, { $defs: { place: { $anchor: "here" } } }), "- mcp"],
  [
    "required-undeclared",
    toolOf(object({ a: text }, { required: ["b"] })),
    "W openai, E openai-strict, E gemini",
  ],
  ["required-undeclared", toolOf(object({ a: text }, { anyOf: [{ required: ["a"] }] })), "- mcp, E gemini"],
  ["contradictory-bounds", field({ type: "number", exclusiveMinimum: 1, maximum: 1 }), "W openai"],
  ["contradictory-bounds", field({ type: "number", minimum: 1, maximum: 1 }), "- openai"],
  ["rejected-enum-value", field({ type: "integer", enum: [1, "2"] }), "W openai"],
  ["rejected-enum-value", field({ ...text, nullable: true, enum: ["a", null] }), "- gemini"],
  ["rejected-default", field({ ...text, pattern: "^[a-z]+$", default: "A" }), "W openai"],
  ["rejected-default", field({ $ref: "#/$defs/place", default: 1 }, PLACE), "W openai"],
  ["rejected-default", field({ anyOf: [text, { type: "null" }], default: null }), "- openai"],
  ["rejected-default", field({ ...text, pattern: "^(a+)+$", default: `${"a".repeat(80)}!` }), "- openai"],
  ["strict-format", field({ ...text, format: "uri" }), "E openai-strict, - anthropic-strict"],
  ["strict-format", field({ ...text, format: "binary" }), "W anthropic-strict"],
  [
    "strict-open-object",
    field({ type: ["object", "null"] }),
    "E openai-strict, E anthropic-strict, - openai",
  ],
  ["strict-open-object", toolOf(object({}), { strict: true }), "E openai, E anthropic, - mcp"],
  ["strict-empty-object", field(closed({})), "W anthropic-strict"],
  ["openai-strict-optional", toolOf(object({ a: text })), "E openai-strict, - anthropic-strict"],
  ["openai-strict-ref-siblings", field({ $ref: "#/$defs/place", default: "a" }, PLACE), "E openai-strict"],
  ["openai-strict-size", toolOf(closed(many(5000, text))), "- openai-strict"],
  ["openai-strict-size", toolOf(closed(many(5001, text))), "E openai-strict"],
  ["openai-strict-size", field({ ...text, enum: words(1000) }), "- openai-strict"],
  ["openai-strict-size", field({ ...text, enum: words(1001) }), "E openai-strict"],
  ["openai-strict-size", field({ ...text, enum: words(251, 60) }), "E openai-strict"],
  ["openai-strict-depth", toolOf(nested(10)), "- openai-strict"],
  ["openai-strict-depth", toolOf(nested(11)), "W openai-strict"],
  ["openai-strict-depth", toolOf(nested(12)), "E openai-strict"],
  ["mcp-header", field({ ...text, "x-mcp-header": "Region" }), "- mcp"],
  ["mcp-header", field({ type: "number", "x-mcp-header": "Region" }), "E mcp"],
  ["mcp-header", toolOf(object(many(2, { ...text, "x-mcp-header": "Region" }))), "E mcp"],
  ["weak-description", '{"name": "get_time", "description": "Get the time."}', "A openai"],
  ["weak-description", '{"name": "get_time", "description": "現在の時刻を返す"}', "- openai"],
];

const LETTERS = { error: "E", warning: "W", advice: "A" };

test.each(ROWS)("%s, row %#", (rule, source, expected) => {
  const verdicts = expected.split(", ").map((verdict) => {
    const target = verdict.slice(2);
    const finding = findingsOf(source, target).find((found) => found.rule === rule);
    return `${LETTERS[finding?.severity] ?? "-"} ${target}`;
  });
  expect(verdicts.join(", ")).toBe(expected);
});

test("every rule has a row", () => {
  expect([...new Set(ROWS.map(([rule]) => rule))]).toEqual(TOOL_RULES.map(({ id }) => id));
});
