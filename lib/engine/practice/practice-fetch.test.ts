import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { newBoard } from "../board/format";
import { newEndpoint } from "../endpoint/endpoint";
import { sendMessage } from "../loop/moves";
import { nextRequest } from "../loop/next-request";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, callsMade, lastReply, repliesOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { countLazily } from "../tokens/count-lazily";
import { exchange } from "../wire/exchange";
import { practiceFetch } from "./practice-fetch";

const fetch = practiceFetch({ countTokens: countLazily });
const weather = simpleTool("get_weather", ["city"], answering('{"sky": "clear"}'));
const question = { role: "user", content: "What is the weather in Oslo and Tromsø?" };
const ARGUMENTS = ['{"city":"Oslo"}', '{"city":"Tromsø"}'];

describe("through the openai SDK", () => {
  const client = new OpenAI({ baseURL: "http://practice.invalid/v1", apiKey: "none", fetch, maxRetries: 0 });
  const fn = JSON.parse(weather.source);
  const chatTools = [{ type: "function", function: fn }];

  test.each([
    ["whole", (body) => client.chat.completions.create(body)],
    ["streamed", (body) => client.chat.completions.stream(body).finalChatCompletion()],
  ])("a Chat Completions loop closes, %s", async (_, create) => {
    const ask = async (messages) =>
      (await create({ model: "practice", tools: chatTools, messages })).choices[0];
    const { message, finish_reason } = await ask([question]);
    expect([finish_reason, ...message.tool_calls.map((call) => call.function.arguments)]).toEqual([
      "tool_calls",
      ...ARGUMENTS,
    ]);
    const results = message.tool_calls.map(({ id }) => ({
      role: "tool",
      tool_call_id: id,
      content: "clear",
    }));
    expect((await ask([question, message, ...results])).message.content).toContain("Tromsø returned: clear");
  });

  test.each([
    ["whole", (body) => client.responses.create(body)],
    ["streamed", (body) => client.responses.stream(body).finalResponse()],
  ])("a Responses loop closes, %s", async (_, create) => {
    const ask = (input) => create({ model: "practice", tools: [{ type: "function", ...fn }], input });
    const { output, usage } = await ask(question.content);
    expect(output.map((item) => item.arguments)).toEqual(ARGUMENTS);
    expect(usage.input_tokens_details.cached_tokens + usage.output_tokens_details.reasoning_tokens).toBe(0);
    const results = output.map(({ call_id }) => ({ type: "function_call_output", call_id, output: "clear" }));
    expect((await ask([question, ...output, ...results])).output[0].content[0].text).toContain(
      "Tromsø returned: clear",
    );
  });

  test.each([
    [{ messages: [question, { role: "tool", tool_call_id: "call_9", content: "x" }] }, /call_9/],
    [{ messages: [] }, /at least one message/],
    [{ messages: [{ content: "Hi" }] }, /messages\[0\] needs a role/],
    [{ messages: [question], tools: [fn] }, /tools\[0\]/],
    [{ messages: [question], tool_choice: "required" }, /tool_choice/],
    [
      { messages: [question], tools: chatTools, tool_choice: { type: "function", function: { name: "x" } } },
      /names x/,
    ],
  ])("%j is refused", async (body, message) => {
    const reply = client.chat.completions.create({ model: "practice", ...body });
    await expect(reply).rejects.toMatchObject({ status: 400, message: expect.stringMatching(message) });
  });

  test("the model list names each misbehaviour", async () => {
    expect((await client.models.list()).data.map(({ id }) => id)).toContain("practice-broken-json");
  });

  test("equal requests get equal bytes", async () => {
    const body = { model: "practice", messages: [question], tools: chatTools, stream: true };
    const bytes = async () => (await client.chat.completions.create(body).asResponse()).text();
    expect(await bytes()).toBe(await bytes());
  });
});

describe.each([
  ["chat", true],
  ["chat", false],
  ["responses", true],
  ["responses", false],
])("in the loop, on %s, streaming: %s", (api, stream) => {
  async function run(model, settings = {}) {
    const board = asked("Weather in Oslo?", [weather], { settings: { stream, extra: "", ...settings } });
    const effects = testEffects(board, { endpoint: newEndpoint("practice", { api, model }) });
    const { stop } = (await runUnattended(effects, {})).value;
    const verdicts = callsMade(effects).map(({ verdict }) => verdict?.code ?? verdict?.kind);
    return { effects, stop, verdicts, failure: lastReply(effects).failure };
  }

  test("it answers from the result, with no notice", async () => {
    const { effects } = await run("practice");
    expect(lastReply(effects).text).toContain("**sky:** clear");
    expect(repliesOf(effects).flatMap(({ notices }) => notices)).toEqual([]);
  });

  test.each([
    ["invalid-arguments", { stop: "answered", verdicts: ["invalid_arguments", "valid"] }],
    ["broken-json", { stop: "answered", verdicts: ["broken_json", "valid"] }],
    ["unknown-tool", { stop: "answered", verdicts: ["unknown_tool", "valid"] }],
    ["no-call", { stop: "answered", verdicts: [] }],
    ["endless", { stop: "repeated_call", verdicts: ["valid", "valid", "valid"] }],
    ["cut-stream", { stop: "failed", failure: { kind: "interrupted" } }],
    ["rate-limit", { stop: "failed", failure: { kind: "rate_limit", retryAfterMs: 3000 } }],
  ])("%s", async (name, expected) => {
    expect(await run(`practice-${name}`)).toMatchObject(expected);
  });

  test("it obeys the output limit", async () => {
    const { verdicts, stop } = await run("practice", { outputLimit: 8 });
    expect([verdicts[0], stop]).toEqual(["cut_off", "repeated_call"]);
  });
});

test.each([
  ["chat", false],
  ["chat", true],
  ["responses", false],
  ["responses", true],
])("a scripted reply keeps its text beside its calls, on %s with stream %s", async (api, stream) => {
  const calls = [{ name: "get_weather", arguments: ARGUMENTS[0] }];
  const script = [{ message: "", text: "Let me look.", calls }];
  const endpoint = newEndpoint("practice", { api });
  const board = newBoard({ tools: [weather], settings: { stream, extra: "" } });
  const { reply } = await exchange(
    { endpoint, fetch: practiceFetch({ countTokens: countLazily, script }) },
    nextRequest(sendMessage(board, "Hello"), endpoint),
    { signal: new AbortController().signal },
  );
  expect(reply).toMatchObject({ text: "Let me look.", calls, notices: [] });
});

test("a misspelt misbehaviour is no model", async () => {
  const body = JSON.stringify({ model: "practice-brokn-json", messages: [{ role: "user", content: "Hi" }] });
  const response = await practiceFetch({ countTokens: countLazily })("/chat/completions", { body });
  expect([response.status, (await response.json()).error.message]).toEqual([
    404,
    expect.stringContaining("practice-broken-json"),
  ]);
});
