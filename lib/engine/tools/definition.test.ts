import { expect, test } from "vitest";
import { readDefinition } from "./definition";

test.each([
  ["bare", (fn) => fn],
  ["wrapped", (fn) => `{"type": "function", "function": ${fn}}`],
])("the limit on nesting is the schema's own, in a %s tool", (_, wrap) => {
  const read = (levels) =>
    readDefinition(
      wrap(`{"name": "a", "parameters": ${'{"not":'.repeat(levels - 1)}{}${"}".repeat(levels)}`),
    );
  expect(read(100).ok).toBe(true);
  expect(read(101).error.message).toContain("100 levels");
});
