import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldName } from "./field-name";
import { validate } from "./validate";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const string = { type: "string" };
const closed = { additionalProperties: false };
const faults = (schema, value) =>
  validate(JSON.stringify(schema), typeof value === "string" ? value : JSON.stringify(value)).value.map(
    ({ pointer, message }) => `${fieldName(pointer)} ${message}`,
  );

test.each([
  [string, 1, "must be a string, not a number"],
  [{ type: ["integer", "null"] }, "1", "must be an integer or null, not a string"],
  [{ type: "integer" }, 1.5, "must be an integer, not 1.5"],
  [{ type: "string", enum: ["c", "f"] }, "k", 'must be one of "c", "f"'],
  [{ type: "string", enum: ["c", "f"] }, 1, "must be a string, not a number"],
  [{ const: 3 }, 4, "must be 3"],
  [{ pattern: "^ORD-\\d+$" }, "x", "must match the pattern ^ORD-\\d+$"],
  [{ format: "date" }, "tomorrow", 'must have the format "date"'],
  [{ minimum: 1 }, 0, "must be at least 1"],
  [{ maxItems: 1 }, [1, 2], "must have 1 or fewer items"],
  [{ anyOf: [string, { type: "null" }] }, 1, "matches none of the allowed forms (string, null)"],
  [{ anyOf: [{ ...string, minLength: 2 }, { type: "null" }] }, "a", "must have a length of at least 2"],
  [
    { oneOf: [{ type: "number" }, { type: "integer" }] },
    1,
    "must match exactly one of the allowed forms, but matches several",
  ],
])("%j given %j", (schema, value, message) => {
  expect(faults(object({ x: schema }), { x: value })).toEqual([`x ${message}`]);
  expect(faults(object({ x: schema }, closed), { x: value })).toEqual([`x ${message}`]);
  expect(faults(object({ x: schema }, { unevaluatedProperties: false }), { x: value })).toEqual([
    `x ${message}`,
  ]);
});

test("each fault is named once, at its field", () => {
  const item = object({ sku: string, count: { minimum: 1 } }, { required: ["sku"], ...closed });
  const schema = object(
    { items: { type: "array", items: { $ref: "#/$defs/item" } } },
    { $defs: { item }, ...closed },
  );
  expect(faults(schema, { items: [{ sku: "a" }, { count: 0, colour: "red" }], extra: 1 })).toEqual([
    "items[1].sku is required",
    "items[1].count must be at least 1",
    "items[1].colour is not allowed",
    "extra is not allowed",
  ]);
});

test("a declared field is not held to the schema of additional ones", () => {
  const schema = object({ x: { minLength: 2 } }, { additionalProperties: { type: "number" } });
  expect(faults(schema, { x: "a", y: "b" })).toEqual([
    "x must have a length of at least 2",
    "y must be a number, not a string",
  ]);
});

test.each(["constructor", "toString", "__proto__", "a/b~c", "100%", "größe", 'a"b', "a b#", "\ud800"])(
  "a field named %j is like any other",
  (name) => {
    const schema = object({ [name]: string }, { required: [name] });
    expect(faults(schema, {})).toEqual([`${name} is required`]);
    if (!name.isWellFormed()) return;
    expect(faults(schema, { [name]: 1 })).toEqual([`${name} must be a string, not a number`]);
    expect(faults(schema, { [name]: "x" })).toEqual([]);
  },
);

test.each([
  [{ type: "string", enum: ["a"], nullable: true }, "null"],
  [{ anyOf: [string], nullable: true }, "null"],
  [{ type: "integer" }, "12345678901234567890"],
  [{ type: "integer" }, "2.0"],
  [{ multipleOf: 0.01 }, "19.99"],
  [{ format: "made-up" }, '"x"'],
  [{ type: "array", items: [string] }, '["x", 1]'],
  [{ pattern: "^[\\w\\-\\_]+\\@$" }, '"a_b@"'],
])("%j takes %s", (schema, text) => {
  expect(faults(object({ x: schema }), `{"x": ${text}}`)).toEqual([]);
});

test.each([{ type: "int" }, { $ref: "#/$defs/missing" }, { $ref: "#/properties/x" }, { pattern: "(" }])(
  "%j cannot judge, so it blames no value",
  (schema) => {
    const { error } = validate(JSON.stringify(object({ x: schema })), '{"x": "a"}');
    expect(error).toMatch(/^The schema (is invalid|cannot be used)/);
  },
);

test("faults are capped, and a value with many is still invalid", () => {
  expect(faults({ items: string }, Array(5000).fill(1))).toHaveLength(50);
});

const ID = "12345678901234567890";
const NEXT = "12345678901234567891";
const judged = (schema, value) => {
  const verdict = validate(schema, value);
  return verdict.ok ? (verdict.value[0]?.message ?? "valid") : verdict.error;
};

test.each([
  [`{"const": ${ID}}`, ID, "valid"],
  [`{"const": ${ID}}`, "1.234567890123456789e19", "valid"],
  [`{"const": ${ID}}`, NEXT, `must be ${ID}`],
  [`{"const": {"id": ${ID}}}`, `{"id": ${NEXT}}`, `must be {"id":${ID}}`],
  [`{"enum": [${ID}, ${NEXT}]}`, NEXT, "valid"],
  [`{"not": {"enum": [${ID}]}}`, NEXT, "valid"],
  ['{"maximum": 9223372036854775807}', "9223372036854775808", "must be at most 9223372036854775807"],
  ['{"maximum": 9223372036854775807, "multipleOf": 5}', "10", "valid"],
  [`{"exclusiveMaximum": -${ID}}`, `-${NEXT}`, "valid"],
  ['{"maximum": 1e30}', `1${"0".repeat(29)}1`, "must be at most 1e+30"],
  ['{"uniqueItems": true}', `[${ID}, ${NEXT}]`, "valid"],
  ['{"properties": {"price": {"multipleOf": 5}}}', `{"id": ${ID}, "price": 10}`, "valid"],
  ['{"properties": {"price": {"multipleOf": 5}}}', `{"id": ${ID}, "price": 11}`, "must be a multiple of 5"],
  ['{"type": "string"}', ID, "must be a string, not a number"],
  ['{"type": "integer"}', "3.14159265358979323846", "must be an integer, not 3.14159265358979323846"],
  ['{"maximum": 4}', "3.14159265358979323846", "valid"],
])("numbers are compared exactly: %s given %s", (schema, value, verdict) => {
  expect(judged(schema, value)).toBe(verdict);
});

test.each([
  ['{"multipleOf": 2}', NEXT],
  ['{"maximum": 0.1}', "0.10000000000000000001"],
  ['{"type": "integer"}', "1.00000000000000000001"],
  ['{"exclusiveMinimum": 0}', "1e-400"],
  ['{"maximum": 1e5000}', "1e999999999"],
])("%s does not judge %s, which rounding could decide", (schema, value) => {
  expect(judged(schema, value)).toBe(`${value} has too many digits to check exactly.`);
});

test.each([
  '{"properties": {"id": {"items": {"multipleOf": 2}}}}',
  '{"additionalProperties": {"items": {"multipleOf": 2}}}',
  '{"properties": {"id": {"items": {"$ref": "#/$defs/even"}}}, "$defs": {"even": {"multipleOf": 2}}}',
  '{"properties": {"id": {"items": {"$ref": "#/properties/even"}}, "even": {"multipleOf": 2}}}',
])("a multipleOf reaches a long id through %s", (schema) => {
  expect(judged(schema, `{"id": [${NEXT}]}`)).toBe(`${NEXT} has too many digits to check exactly.`);
});

test("a bound or a constant judges any whole number as exact arithmetic does", () => {
  const base = fc.oneof(fc.bigInt(), fc.constantFrom(2n ** 53n, -(2n ** 53n), 0n));
  fc.assert(
    fc.property(base, fc.bigInt(-3n, 3n), fc.bigInt(-3n, 3n), (near, a, b) => {
      const takes = (keyword) => judged(`{"${keyword}": ${near + a}}`, `${near + b}`) === "valid";
      expect(["const", "minimum", "exclusiveMaximum"].map(takes)).toEqual([b === a, b >= a, b < a]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
