import { expect, test } from "vitest";
import { imported, refused, toolsOf } from "../testing/imported";

const parameters = { type: "object", properties: { title: { type: "string" } } };
const bare = { name: "a", parameters };

test.each([
  [{ type: "function", function: { ...bare, odd: 1 }, cache_control: {} }, "Chat Completions tool"],
  [{ type: "function", ...bare, strict: null, defer_loading: true }, "Responses tool"],
  [{ name: "a", description: "No arguments." }, "Function"],
  [{ ...bare, required: ["title"] }, "Function"],
])("%j stays as written", async (tool, shape) => {
  const result = await imported(tool);
  expect(result).toMatchObject({ kind: "tools", shape, notes: [] });
  expect(result.board.tools[0]?.source).toBe(JSON.stringify(tool, null, 2));
});

test.each([
  [{ type: "custom", name: "a", input_schema: parameters, cache_control: {} }, /cache_control/],
  [{ tools: [{ name: "a", title: "A", inputSchema: parameters, outputSchema: {} }] }, /title, outputSchema/],
  [
    [{ function_declarations: [{ name: "a", parametersJsonSchema: parameters }] }, { googleSearch: {} }],
    /googleSearch/,
  ],
  [[{ type: "web_search_20250305", name: "web_search" }, bare], /web_search_20250305/],
  [{ title: "a", ...parameters }, /title became the tool's name/],
  [{ tools: [bare], api_key: "SECRET" }, /^Credentials were discarded from api_key.$/],
  [{ custom_id: "1", body: { tools: [bare] } }, /custom_id/],
])("%j becomes a bare function, with a note", async (value, note) => {
  const result = await imported(value);
  expect(toolsOf(result)).toEqual([bare]);
  expect(result.notes).toEqual([expect.stringMatching(note)]);
});

test("only type names are lower-cased, and only Gemini's", async () => {
  const schema = (type: string) => ({
    type: "dict",
    properties: { type: { anyOf: [{ type }], enum: ["STRING"], default: { type: "STRING" } } },
  });
  expect(toolsOf(await imported({ name: "a", parameters: schema("STRING") }))).toEqual([
    { name: "a", parameters: schema("string") },
  ]);
  const chat = { type: "function", function: { name: "a", parameters: schema("STRING") } };
  expect(toolsOf(await imported(chat))).toEqual([chat]);
});

test("a credential in a tool's envelope is dropped", async () => {
  const tool = { type: "function", function: bare };
  const result = await imported({ ...tool, server: { secret: "SECRET" } });
  expect(toolsOf(result)).toEqual([{ ...tool, server: {} }]);
});

test("MCP's hints mark side effects", async () => {
  const hints = [{ readOnlyHint: false }, { destructiveHint: true }, { readOnlyHint: true }, undefined];
  const { board } = await imported(hints.map((annotations) => ({ name: "a", inputSchema: {}, annotations })));
  expect(board.tools.map((tool) => tool.sideEffects)).toEqual([true, true, false, false]);
});

test("a bare schema's name is placed at its title", async () => {
  const text = '{"type": "object", "title": "a"}';
  const { offset, length } = (await imported(text)).locate(0, ["name"]);
  expect(text.slice(offset, offset + length)).toBe('"title": "a"');
});

test.each([
  [{ name: "my-package", version: "1.0.0", description: "A package." }, /no tools/],
  [[bare, { name: "b", price: 3 }], /has a name, but no parameters/],
  [[bare, { description: "b", parameters }], /no "name"/],
  [[bare, { id: "1", type: "function", function: { name: "a", arguments: "{}" } }], /a call to a tool/],
  [{ tools: [{ type: "web_search" }] }, /no function tools.*web_search/],
  [{ tools: [] }, /no function tools/],
  [[], /no tools/],
])("%j is refused", async (value, cause) => {
  expect((await refused(value)).message).toMatch(cause);
});
