import fc from "fast-check";
import { expect, test } from "vitest";
import { draftSchema } from "./draft";
import { validate } from "./validate";

test("the items of a list share one schema, which requires what they all have", () => {
  const example =
    '{"day": "2027-03-01", "lines": [{"n": 1, "note": null}, {"n": 2.5, "note": "a", "gift": true}]}';
  expect(draftSchema(example).value).toEqual({
    type: "object",
    properties: {
      day: { type: "string", format: "date" },
      lines: {
        type: "array",
        items: {
          type: "object",
          properties: {
            n: { type: "number" },
            note: { type: ["string", "null"] },
            gift: { type: "boolean" },
          },
          required: ["n", "note"],
          additionalProperties: false,
        },
      },
    },
    required: ["day", "lines"],
    additionalProperties: false,
  });
});

test("what the example does not show is left open", () => {
  expect(draftSchema('{"a": null, "b": [], "c": {}, "d": "2027-02-31"}').value.properties).toEqual({
    a: {},
    b: { type: "array", items: {} },
    c: { type: "object" },
    d: { type: "string" },
  });
});

test.each([
  ["[1]", "one JSON object"],
  ['{\n"a": 1,}', "line 2"],
  [`${'{"a":'.repeat(60)}1${"}".repeat(60)}`, "Nested deeper"],
])("%j is refused", (example, words) => {
  expect(draftSchema(example).error).toContain(words);
});

test("an example fits its draft", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })), (example) => {
      const text = JSON.stringify(example);
      expect(validate(JSON.stringify(draftSchema(text).value), text)).toEqual({ ok: true, value: [] });
    }),
    { seed: 4 },
  );
});
