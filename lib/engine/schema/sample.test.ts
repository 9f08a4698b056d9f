import { expect, test } from "vitest";
import { patternSample, sampleValue } from "./sample";

test.each([
  ["^ORD-\\d{6}$", "ORD-000000"],
  ["^(a+)+$", "a"],
  ["((a{99}){99}){99}", undefined],
  ["(a{99})(\\1\\1\\1)(\\2\\2\\2)", undefined],
  ["(", undefined],
])("the sample for %s is %s", (pattern, sample) => {
  expect(patternSample(pattern)).toBe(sample);
});

test("a recursive schema has a finite sample that fits it", () => {
  const tree = {
    type: "object",
    properties: { children: { type: "array", items: { $ref: "#" } } },
    required: ["children"],
  };
  expect(JSON.stringify(sampleValue(tree, tree))).toMatch(/^(\{"children":\[)+(\]\})+$/);
});

test("a very long pattern gets no sample", () => {
  expect(patternSample("a{1}".repeat(500_000))).toBeUndefined();
});
