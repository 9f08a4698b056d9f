import { expect, test } from "vitest";
import { testEndpoint } from "../testing/effects";
import { chunk, sse } from "../testing/script";
import { exchange } from "./exchange";
import { listModels } from "./models";
import { read } from "./testing/replay";

const fragment = (text, fields = {}, name = undefined) => ({
  ...fields,
  function: { name, arguments: text },
});
const opening = (index, id, name, text = "") => fragment(text, { index, id, type: "function" }, name);

test.each([
  ["an index that starts at 1", [opening(1, "a", "f"), fragment("{}", { index: 1 })], ["a f {}"]],
  [
    "id and name on every fragment",
    [opening(0, "a", "f", '{"x":'), opening(0, "a", "f", "{}}")],
    ['a f {"x":{}}'],
  ],
  [
    "a new id and the name on every fragment",
    [opening(0, "a", "f", '{"x":'), opening(0, "b", "f", "1}")],
    ['a f {"x":1}'],
  ],
  [
    "blank and null continuations",
    [opening(0, "a", "f", null), opening(0, "", "", "{"), opening(0, null, null, "}")],
    ["a f {}"],
  ],
  ["arguments before the name", [fragment("{}", { index: 0 }), opening(0, "a", "f")], ["a f {}"]],
  [
    "a placeholder before the arguments",
    [opening(0, "a", "f", "{}"), fragment('{"x":1}', { index: 0 })],
    ['a f {"x":1}'],
  ],
  [
    "the whole call again at the end",
    [opening(0, "a", "f", '{"x"'), fragment(":1}", { index: 0 }), opening(0, "a", "f", '{"x": 1}')],
    ['a f {"x": 1}'],
  ],
  [
    "interleaving by id alone",
    [
      opening(undefined, "a", "f", "{"),
      opening(undefined, "b", "g", '{"y"'),
      fragment("}", { id: "a" }),
      fragment(":2}", { id: "b" }),
    ],
    ["a f {}", 'b g {"y":2}'],
  ],
  [
    "whole calls with neither id nor index",
    [opening(undefined, "", "f", '{"x":1}'), opening(undefined, "", "f", '{"x":2}')],
    [' f {"x":1}', ' f {"x":2}'],
  ],
  [
    "a rising index on one call",
    [opening(0, "a", "f"), fragment('{"x"', { index: 1 }), fragment(":1}", { index: 2 })],
    ['a f {"x":1}'],
  ],
  [
    "a rising index with the id and name repeated",
    [opening(0, "a", "f", '{"x"'), opening(1, "a", "f", ":1}")],
    ['a f {"x":1}'],
  ],
  [
    "an index as text",
    [
      opening("0", "a", "f"),
      opening("1", "b", "g"),
      fragment("{}", { index: "0" }),
      fragment('{"y":2}', { index: "1" }),
    ],
    ["a f {}", 'b g {"y":2}'],
  ],
  ["an empty entry after the last call", [opening(0, "a", "f", "{}"), opening(1, "", "")], ["a f {}"]],
])("calls are assembled from %s", async (_, fragments, calls) => {
  const body = sse(...fragments.map((call) => chunk({ tool_calls: [call] })), chunk({}, "tool_calls"));
  const { reply } = await read("chat", new Response(body));
  expect(reply.calls.map((call) => `${call.serverId} ${call.name} ${call.arguments}`)).toEqual(calls);
});

test("a whole message in a stream supplies only what the deltas left out", async () => {
  const message = { content: "Hi", tool_calls: [opening(0, "a", "f", "{}")] };
  const last = { choices: [{ delta: {}, message, finish_reason: "tool_calls" }] };
  for (const delta of [{ content: "Hi" }, message]) {
    const { reply } = await read("chat", new Response(sse(chunk(delta), last)));
    expect(reply).toMatchObject({ text: "Hi", calls: [{ name: "f", arguments: "{}" }] });
  }
});

const reasoning = { type: "response.output_item.done", output_index: 0, item: { type: "reasoning" } };
test.each([
  ["chat", 200, sse("[DONE]"), undefined],
  ["chat", 200, "", "interrupted"],
  ["chat", 200, '{"choices": [{"mess', "interrupted"],
  ["chat", 200, sse(reasoning, "[DONE]"), "not_an_api"],
  ["chat", 200, '{"status": "ok"}', "not_an_api"],
  ["chat", 200, '{"error": "Model x not found"}', "not_found"],
  ["chat", 200, sse({ error: { type: "server_error", message: "Shard not found" } }), "server"],
  ["chat", 200, 'event: error\ndata: {"message": "Rate limit reached"}\n\n', "rate_limit"],
  ["chat", 200, sse({ ...chunk({}), x_groq: { error: "over capacity" } }), "server"],
  ["chat", 400, '[{"error": {"code": 400, "details": [{"reason": "API_KEY_INVALID"}]}}]', "auth"],
  ["chat", 401, '{"detail": "Unauthorized"}', "auth"],
  ["chat", 403, '{"error": {"type": "exceeded_current_quota_error"}}', "quota"],
  ["chat", 500, '{"error": {"message": "Context size has been exceeded."}}', "context_length"],
  ["chat", 307, "", "not_an_api"],
  ["responses", 200, sse(reasoning), "interrupted"],
])("%s, HTTP %i, %j: %s", async (api, status, body, kind) => {
  expect((await read(api, new Response(body, { status }))).failure?.kind).toBe(kind);
});

test("the model list is sorted, with a price only where the server gives one", async () => {
  const list = (body) =>
    listModels(
      { endpoint: testEndpoint(), fetch: async () => Response.json(body) },
      new AbortController().signal,
    );
  const data = [
    { id: "b", pricing: { prompt: "0.000001", completion: "0.000002" } },
    { id: "a", pricing: { prompt: "-1", completion: "-1" } },
  ];
  expect((await list({ data })).value).toEqual([
    { id: "a" },
    { id: "b", price: { input: 1e-6, output: 2e-6 } },
  ]);
  expect((await list({ hello: 1 })).error.kind).toBe("not_an_api");
});

test("a count that a board could not store is no report", async () => {
  const body = '{"choices": [{"message": {"content": "Hi"}}], "usage": {"prompt_tokens": 1e999}}';
  expect((await read("chat", new Response(body))).reply).toMatchObject({ text: "Hi", usage: undefined });
});

test("a connection outlives [DONE] for a moment, so that it can be used again, and is then cut", async () => {
  let signal = AbortSignal.abort();
  const start = (stream) => stream.enqueue(Buffer.from(sse(chunk({ content: "Hi" }), "[DONE]")));
  const fetch = async (_, init) => {
    signal = init.signal;
    return new Response(new ReadableStream({ start }));
  };
  const { reply } = await exchange(
    { endpoint: testEndpoint(), fetch },
    { body: "{}", stream: true },
    { signal: new AbortController().signal },
  );
  expect([reply.text, signal.aborted]).toEqual(["Hi", false]);
  await expect.poll(() => signal.aborted, { timeout: 10_000 }).toBe(true);
});
