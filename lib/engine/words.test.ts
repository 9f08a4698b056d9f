import { expect, test } from "vitest";
import { clip } from "./words";

test("a clipped text holds no half of a character", () => {
  expect([4, 5].map((length) => clip("😀😀😀", length))).toEqual(["😀…", "😀😀…"]);
});
