import { expect, test } from "vitest";
import { modelView } from "./model-view";
import { closed, toolOf } from "./testing/tools";

const source = toolOf(
  closed(
    {
      count: { type: "integer", minimum: 1, default: 2 },
      tags: { type: "array", items: { type: "string", description: "A tag.", maxLength: 9 } },
      town: { $ref: "#/$defs/town" },
    },
    { $defs: { town: { type: "string", pattern: "^[A-Z]" }, unused: { type: "number" } } },
  ),
);

test("OpenAI's models see types and comments, but no constraints", () => {
  const { text, unseen } = modelView(source, "openai");
  expect(text).toBe(
    "// Does one thing.\ntype act = (_: {\ncount: number, // default: 2\ntags: string[],\ntown: string,\n}) => any;",
  );
  expect(unseen).toEqual([
    "/parameters/additionalProperties",
    "/parameters/properties/count/minimum",
    "/parameters/properties/tags/items/description",
    "/parameters/properties/tags/items/maxLength",
    "/parameters/$defs/town/pattern",
    "/parameters/$defs/unused",
  ]);
  expect(modelView(source, "openai-strict").note).toContain("still enforces");
});

test("Ollama drops most keywords of a property, and keeps what is under items", () => {
  const { text, unseen } = modelView(source, "ollama");
  expect(JSON.parse(text).function.parameters.properties).toEqual({
    count: { type: "integer" },
    tags: { type: "array", items: { type: "string", description: "A tag.", maxLength: 9 } },
    town: {},
  });
  expect(unseen).toContain("/parameters/properties/town/$ref");
});

test("there is no view of an unknown rendering or of broken JSON", () => {
  expect(modelView(source, "gemini")).toBeUndefined();
  expect(modelView("{", "openai")).toBeUndefined();
});
