import { expect, test } from "vitest";
import { imported } from "../import/testing/imported";
import { stringifyJson } from "../json/value";
import { type Definition, readDefinition } from "../tools/definition";
import { exportTools, TOOL_FORMATS } from "./tools";

function definition(source: string): Definition {
  const read = readDefinition(source);
  if (!read.ok) throw new Error(read.error.message);
  return read.value;
}

const SCHEMA = '{"type":"object","properties":{"n":{"const":12345678901234567890}},"x-own":1}';
const FIELDS = `"name":"a","description":"Does a.","parameters":${SCHEMA}`;
const FORMS = [`{${FIELDS}}`, `{"type":"function",${FIELDS}}`, `{"type":"function","function":{${FIELDS}}}`];

test.each(TOOL_FORMATS)("%s comes back through Import with only its envelope changed", async (format) => {
  const { board, notes } = await imported(stringifyJson(exportTools(FORMS.map(definition), format)));
  const functions = board.tools.map(({ source }) =>
    stringifyJson({ ...definition(source).fn, strict: undefined }),
  );
  expect(functions).toEqual(FORMS.map(() => `{${FIELDS}}`));
  expect(notes).toEqual([]);
});

test("each envelope has only the fields that its provider knows", () => {
  const tools = [definition('{"type":"function","name":"a","parameters":null,"strict":true}')];
  const empty = { type: "object", properties: {} };
  expect(exportTools(tools, "anthropic")).toEqual([{ name: "a", input_schema: empty, strict: true }]);
  expect(exportTools(tools, "gemini")).toEqual([{ functionDeclarations: [{ name: "a" }] }]);
  expect(exportTools(tools, "mcp")).toEqual([{ name: "a", inputSchema: empty }]);
});
