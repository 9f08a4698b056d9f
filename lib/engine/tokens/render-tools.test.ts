import { expect, test } from "vitest";
import { renderTool } from "./render-tools";
import { countEach } from "./tokenizer";

test("a tool reads as commented TypeScript", () => {
  const properties = {
    guests: { type: "integer", title: "Guests", description: "How many people." },
    area: { enum: ["inside", "garden"], default: "inside" },
    notes: { anyOf: [{ type: "array", items: { type: "string" } }, { type: "null" }] },
  };
  const fn = {
    name: "book",
    description: " Book.\n\nA table. ",
    parameters: { properties, required: ["guests"] },
  };
  expect(renderTool(fn)).toBe(`// Book.
// A table.
type book = (_: {
// Guests
//
// How many people.
guests: number,
area?: "inside" | "garden", // default: inside
notes?: string[] | null,
}) => any;`);
  expect(renderTool({ name: "ping" })).toBe("type ping = () => any;");
});

test("a reference to itself ends", () => {
  const $defs = { node: { type: "object", properties: { next: { $ref: "#/$defs/node" } } } };
  const fn = { name: "f", parameters: { $defs, properties: { head: { $ref: "#/$defs/node" } } } };
  expect(renderTool(fn, true)).toBe("type f = (_: { head?: { next?: any } }) => any;");
});

test("text that spells a special token is counted as text", () => {
  expect(countEach(["<|endoftext|>"])[0]).toBeGreaterThan(1);
});
