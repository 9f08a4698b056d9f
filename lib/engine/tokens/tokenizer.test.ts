import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { countEach } from "./tokenizer";

test("a text that is counted in slices comes to within a few tokens of the whole", () => {
  const text = "Where is my parcel? 包裹在哪里 📦 ".repeat(20_000);
  const [count] = countEach([text]);
  expect(Math.abs(count - countTokens(text))).toBeLessThan(10);
});
