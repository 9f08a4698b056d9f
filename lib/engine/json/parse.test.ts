import fc from "fast-check";
import { expect, test } from "vitest";
import { describeFault, parseJson } from "./parse";
import { stringifyJson } from "./value";

test.each([
  "[9007199254740993,-12345678901234567890,0.12345678901234567891,1e999,1.5]",
  '{"__proto__":{"id":12345678901234567890}}',
])("%s comes back as it was written", (text) => {
  expect(stringifyJson(parseJson(text).value)).toBe(text);
});

test.each([
  ['{\n  "a": 1,\n}', "line 2, column 9: JSON allows no comma after the last item."],
  ["[True]", "line 1, column 2: True is Python. JSON has true, false and null."],
  ['{"a": 1 "b": 2}', "line 1, column 9: Expected a comma before this."],
  ["[".repeat(101), "line 1, column 101: Nested deeper than the limit of 100 levels."],
])("%j says where it breaks", (text, fault) => {
  expect(describeFault(parseJson(text).error)).toBe(fault);
});

test("a text is JSON exactly when JSON.parse takes it", () =>
  fc.assert(
    fc.property(fc.json(), fc.nat(), fc.string({ maxLength: 2 }), (json, at, noise) => {
      const text = json.slice(0, at % json.length) + noise + json.slice(at % json.length);
      if (parseJson(text).ok) expect(() => JSON.parse(text)).not.toThrow();
      else expect(() => JSON.parse(text)).toThrow();
    }),
    { seed: 20270104, numRuns: 2000 },
  ));
