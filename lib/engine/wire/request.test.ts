import { describe, expect, test } from "vitest";
import { newTool } from "../board/format";
import { addTurn } from "../board/turns";
import { sendMessage } from "../loop/moves";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, lastReply, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { scripted } from "../testing/script";

const tools = [simpleTool("a", [], answering("result"))];
const settings = { stream: false, extra: "" };

async function sent(board, endpoint = {}, ...lines) {
  const fetch = scripted(...lines, "Done.");
  const effects = testEffects(board, { fetch, endpoint: testEndpoint(endpoint) });
  await runUnattended(effects, {});
  return effects;
}

describe("a request", () => {
  test("holds nothing that was not set", async () => {
    const { requests } = await sent(asked("Go", [], { settings: { ...settings, parallelToolCalls: true } }));
    expect(requests).toEqual([{ model: "test-model", messages: [{ role: "user", content: "Go" }] }]);
  });

  test.each([
    [{}, { max_tokens: 9, reasoning_effort: "low", stream_options: { include_usage: true } }],
    [{ provider: "groq" }, { max_completion_tokens: 9, reasoning_effort: "low" }],
    [{ api: "responses" }, { max_output_tokens: 9, reasoning: { effort: "low" }, store: false }],
  ])("names its settings as %j needs", async (endpoint, expected) => {
    const all = {
      stream: true,
      extra: '{"seed": 1}',
      temperature: 0,
      outputLimit: 9,
      reasoningEffort: "low",
    };
    const { requests } = await sent(asked("Go", [], { settings: all }), endpoint);
    const { model: _, messages: _messages, input: _input, ...rest } = requests[0];
    expect(rest).toEqual({ stream: true, seed: 1, temperature: 0, ...expected });
  });

  test.each(["chat", "responses"])("to %s carries a schema as written", async (api) => {
    const schema = '{"type":"object","x-mine":1,"properties":{"__proto__":{"maximum":9223372036854775807}}}';
    const { bodies } = await sent(asked("Go", [newTool(`{"name":"a","parameters":${schema}}`)]), { api });
    expect(bodies[0]).toContain(`"parameters":${schema}`);
  });

  test("to Responses spells out strict, unless the tool was written in that form", async () => {
    const written = [{ name: "a" }, { name: "b", strict: true }, { type: "function", name: "c" }];
    const { requests } = await sent(
      asked(
        "Go",
        written.map((tool) => newTool(tool)),
      ),
      { api: "responses" },
    );
    expect(requests[0].tools.map(({ strict }) => strict)).toEqual([false, true, undefined]);
  });

  test("edited by hand goes as it stands, and later turns append to it", async () => {
    const body =
      '{ "model": "m", "messages": [{"role": "user", "content": "Raw"}], "tools": [{"name": "a"}] }';
    const raw = { kind: "raw", id: "raw", parent: null, api: "chat", body, edited: true };
    const { bodies, requests } = await sent(addTurn(asked("Go", tools), raw), {}, [["a"]]);
    expect(bodies[0]).toBe(body);
    expect(requests[1].messages.map(({ content }) => content)).toEqual(["Raw", null, "result"]);
  });
});

describe("switching in mid-conversation", () => {
  const call = { name: "a", arguments: "{}" };
  const message = {
    content: "Looking.",
    reasoning_content: "OPAQUE thought",
    reasoning_details: [{ type: "reasoning.encrypted", data: "OPAQUE" }],
    tool_calls: [{ id: "functions.a:0", function: call, extra_content: { signature: "OPAQUE" } }],
  };
  const output = [
    { type: "reasoning", id: "rs_OPAQUE", summary: [], encrypted_content: "OPAQUE" },
    { type: "function_call", id: "fc_OPAQUE", call_id: "call_0123456789", ...call },
  ];
  const first = {
    chat: () => Response.json({ choices: [{ message, finish_reason: "tool_calls" }] }),
    responses: () => Response.json({ status: "completed", output }),
  };
  const elsewhere = { baseUrl: "http://other.invalid/v1" };

  async function afterSwitch(api, ...endpoints) {
    const effects = await sent(asked("Go", tools, { settings }), { api }, first[api]);
    for (const endpoint of endpoints) {
      effects.endpoint = testEndpoint(endpoint);
      effects.update((board) => sendMessage(board, "Next"));
      await runUnattended(effects, {});
    }
    return { body: effects.bodies.at(-1), ...effects.requests.at(-1) };
  }

  test.each([
    ["chat", { api: "responses" }],
    ["responses", { api: "chat" }],
    ["chat", { ...elsewhere, api: "chat" }],
    ["responses", { ...elsewhere, api: "responses" }],
  ])("from %s to %j leaves opaque data behind, and finds it again on return", async (api, to) => {
    const { body } = await afterSwitch(api, to);
    expect(body).toContain('"result"');
    expect(body).not.toContain("OPAQUE");
    expect((await afterSwitch(api, to, { api })).body.match(/OPAQUE/g)).toHaveLength(3);
  });

  test.each([
    ["chat", {}, /^functions\.a:0$/],
    ["chat", elsewhere, /^[a-z0-9]{9}$/i],
    ["responses", elsewhere, /^call_0123456789$/],
    ["responses", { ...elsewhere, provider: "mistral" }, /^[a-z0-9]{9}$/i],
  ])("from %s to %j gives ids like %s", async (api, to, pattern) => {
    const [, assistant, result] = (await afterSwitch(api, to)).messages;
    expect(assistant.tool_calls[0].id).toMatch(pattern);
    expect(result.tool_call_id).toBe(assistant.tool_calls[0].id);
  });

  test("Gemini and DeepSeek get stand-ins for what they require", async () => {
    const gemini = await afterSwitch("responses", { ...elsewhere, provider: "gemini" });
    expect(gemini.messages[1].tool_calls[0].extra_content.google.thought_signature).toMatch(/^skip_/);
    const deepseek = await afterSwitch("chat", { ...elsewhere, provider: "deepseek" });
    expect(deepseek.messages[1].reasoning_content).toBe("");
  });

  test("an assistant's text goes to Responses with its type", async () => {
    const { input } = await afterSwitch("chat", { api: "responses" });
    expect(input[1]).toEqual({ type: "message", role: "assistant", content: "Looking." });
  });

  test("reasoning that the output limit left alone is not sent back", async () => {
    const cut = () => Response.json({ status: "incomplete", output: output.slice(0, 1) });
    const effects = await sent(asked("Go", tools), { api: "responses" }, cut);
    expect(lastReply(effects).echo).toContain("OPAQUE");
    effects.update((board) => sendMessage(board, "Next"));
    await runUnattended(effects, {});
    expect(effects.bodies[1]).not.toContain("OPAQUE");
  });
});
