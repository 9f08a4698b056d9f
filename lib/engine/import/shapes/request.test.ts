import { describe, expect, test } from "vitest";
import type { RawTurn } from "../../board/format";
import { conversation } from "../../board/turns";
import type { Imported } from "../import-text";
import { imported } from "../testing/imported";

const user = { role: "user", content: "Hi" };
const call = (id: string) => ({ id, type: "function", function: { name: "f", arguments: '{ "a":1}' } });
const asks = (...ids: string[]) => ({ role: "assistant", content: null, tool_calls: ids.map(call) });
const answers = (id: string) => ({ role: "tool", tool_call_id: id, content: `for ${id}` });
const image = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
const turnsOf = ({ board }: Imported) => conversation(board);
const rawBody = ({ board }: Imported) => JSON.parse((board.turns[0] as RawTurn).body);

describe("settings", () => {
  test("map to their fields, and the rest stays verbatim", async () => {
    const result = await imported({
      model: "the-model",
      messages: [{ role: "developer", content: "Be brief." }, user],
      temperature: 0,
      parallel_tool_calls: false,
      reasoning_effort: "low",
      max_tokens: 9,
      seed: 4,
    });
    expect(result).toMatchObject({ kind: "request", model: "the-model", api: "chat" });
    expect(JSON.stringify(result.board)).not.toContain("the-model");
    expect(result.board.system).toBe("Be brief.");
    expect(result.board.settings).toEqual({
      stream: false,
      temperature: 0,
      parallelToolCalls: false,
      reasoningEffort: "low",
      outputLimit: 9,
      outputLimitName: "max_tokens",
      systemRole: "developer",
      extra: '{\n  "seed": 4\n}',
    });
  });

  const named = { mode: "named", name: "f" };
  const subset = { mode: "subset", names: ["f"], required: true };
  const gemini = (functionCallingConfig: object) => ({
    contents: [{ parts: [{ text: "Hi" }] }],
    toolConfig: { functionCallingConfig },
  });
  test.each([
    [{ messages: [], tool_choice: "none" }, { mode: "none" }],
    [{ messages: [], tool_choice: { type: "function", function: { name: "f" } } }, named],
    [{ messages: [], function_call: { name: "f" } }, named],
    [
      {
        messages: [],
        tool_choice: { type: "allowed_tools", allowed_tools: { mode: "required", tools: [call("")] } },
      },
      subset,
    ],
    [{ model: "m", input: "Hi", tool_choice: { type: "function", name: "f" } }, named],
    [
      {
        model: "m",
        input: "Hi",
        tool_choice: { type: "allowed_tools", mode: "required", tools: [{ type: "function", name: "f" }] },
      },
      subset,
    ],
    [{ model: "m", input: "Hi", tool_choice: { type: "web_search" } }, { mode: "auto" }],
    [{ messages: [], tool_choice: { type: "any" } }, { mode: "required" }],
    [{ messages: [], tool_choice: { type: "tool", name: "f" } }, named],
    [gemini({ mode: "ANY", allowedFunctionNames: ["f"] }), named],
    [gemini({ mode: "AUTO", allowed_function_names: ["f"] }), { ...subset, required: false }],
  ])("the tool choice of %j", async (body, choice) => {
    expect((await imported(body)).board.toolChoice).toEqual(choice);
  });
});

describe("a sound history becomes turns", () => {
  test("Chat Completions, with opaque data, parts, and a last call that waits", async () => {
    const extra_content = { google: { thought_signature: "s" } };
    const result = await imported([
      { role: "user", content: [{ type: "text", text: "Look" }, image] },
      { ...asks("a", "b"), reasoning_content: "Hm.", refusal: null, annotations: [] },
      answers("b"),
      { ...answers("a"), name: "f" },
      { role: "system", content: "Hurry." },
      { role: "assistant", content: "More.", tool_calls: [{ ...call("c"), extra_content }] },
    ]);
    const [first, reply, instruction, last] = turnsOf(result);
    expect(first).toMatchObject({
      text: "Look",
      parts: JSON.stringify([{ type: "text", text: "Look" }, image]),
    });
    expect(reply).toMatchObject({
      reasoning: "Hm.",
      echo: '{"reasoning_content":"Hm."}',
      calls: ["a", "b"].map((id) => ({
        serverId: id,
        arguments: '{ "a":1}',
        result: { text: `for ${id}`, source: "imported" },
      })),
    });
    expect(instruction).toMatchObject({ kind: "user", role: "system" });
    expect(last).toMatchObject({ text: "More.", calls: [{ echo: JSON.stringify({ extra_content }) }] });
    expect(last).not.toHaveProperty("calls.0.result");
    expect(result.history).toMatchObject([{ callId: "c", waiting: true }]);
  });

  test("legacy function calls", async () => {
    const messages = [
      user,
      { role: "assistant", function_call: call("").function },
      { role: "function", name: "f", content: "1" },
    ];
    expect(turnsOf(await imported({ messages }))[1]).toMatchObject({
      calls: [{ serverId: expect.stringMatching(/^\w{9}$/), name: "f", result: { text: "1" } }],
    });
  });

  test("Responses", async () => {
    const output = [
      {
        type: "reasoning",
        id: "rs",
        summary: [{ type: "summary_text", text: "Hm." }],
        encrypted_content: "x",
      },
      {
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text: "Wait.", annotations: [] }],
      },
      { type: "function_call", id: "fc", call_id: "a", name: "f", arguments: "{}" },
    ];
    const result = await imported({
      instructions: "Be brief.",
      reasoning: { effort: "low", summary: "auto" },
      max_output_tokens: 9,
      input: [
        { role: "user", content: [{ type: "input_image", image_url: image.image_url.url }] },
        ...output,
        { type: "function_call_output", call_id: "a", output: "1" },
        { role: "assistant", content: "Done." },
      ],
    });
    expect(result).toMatchObject({
      api: "responses",
      board: { system: "Be brief.", settings: { reasoningEffort: "low", outputLimit: 9 } },
    });
    expect(JSON.parse(result.board.settings.extra)).toEqual({ reasoning: { summary: "auto" } });
    expect(turnsOf(result)).toMatchObject([
      { parts: JSON.stringify([image]) },
      {
        text: "Wait.",
        reasoning: "Hm.",
        echo: JSON.stringify(output),
        calls: [{ serverId: "a", result: { text: "1" } }],
      },
      { text: "Done.", echo: undefined },
    ]);
  });

  test("Anthropic", async () => {
    const result = await imported({
      system: [{ type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } }],
      top_k: 3,
      tool_choice: { type: "auto", disable_parallel_tool_use: true },
      messages: [
        {
          role: "user",
          content: [{ type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } }],
        },
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Hm." },
            { type: "tool_use", id: "a", name: "f", input: { a: 1 } },
          ],
        },
        {
          role: "user",
          content: [
            { type: "tool_result", tool_use_id: "a", content: [{ type: "text", text: "1" }] },
            { type: "text", text: "Thanks" },
          ],
        },
      ],
    });
    expect(result).toMatchObject({
      shape: "Anthropic request",
      notes: [expect.stringMatching(/top_k, cache_control/)],
      board: { system: "Be brief.", settings: { parallelToolCalls: false, extra: "" } },
    });
    expect(turnsOf(result)).toMatchObject([
      { parts: JSON.stringify([image]) },
      { reasoning: "Hm.", calls: [{ serverId: "a", arguments: '{"a":1}', result: { text: "1" } }] },
      { text: "Thanks" },
    ]);
  });

  test("Gemini, whose results answer by name", async () => {
    const result = await imported({
      system_instruction: { parts: { text: "Be brief." } },
      generationConfig: { maxOutputTokens: 9 },
      contents: [
        { parts: [{ inline_data: { mime_type: "image/png", data: "AAAA" } }] },
        {
          role: "model",
          parts: [
            { functionCall: { name: "f", args: { a_b: 1 } }, thoughtSignature: "s" },
            { functionCall: { name: "g" } },
          ],
        },
        {
          role: "user",
          parts: ["g", "f"].map((name) => ({ functionResponse: { name, response: { name } } })),
        },
      ],
    });
    expect(result.board).toMatchObject({ system: "Be brief.", settings: { outputLimit: 9 } });
    expect(turnsOf(result)).toMatchObject([
      { parts: JSON.stringify([image]) },
      {
        calls: [
          {
            arguments: '{"a_b":1}',
            echo: '{"extra_content":{"google":{"thought_signature":"s"}}}',
            result: { text: '{"name":"f"}' },
          },
          { arguments: "{}", result: { text: '{"name":"g"}' } },
        ],
      },
    ]);
  });
});

describe("a raw turn", () => {
  test.each([
    { messages: [user, answers("a")] },
    { messages: [user, asks("a"), user] },
    { messages: [{ ...user, name: "ana" }] },
    {
      messages: [
        user,
        { role: "assistant", tool_calls: [{ id: "a", type: "custom", custom: { name: "f", input: "x" } }] },
      ],
    },
    { previous_response_id: "r", input: [{ type: "function_call_output", call_id: "a", output: "1" }] },
    { input: [{ type: "item_reference", id: "m" }] },
  ])("holds %j verbatim", async (fields) => {
    const body = { model: "m", ...fields, tools: [{ type: "function", name: "f" }] };
    const result = await imported(body);
    expect(result.board).toMatchObject({
      tools: [{}],
      turns: [{ kind: "raw" }],
      head: result.board.turns[0]?.id,
    });
    expect(rawBody(result)).toEqual(body);
  });

  test("holds a broken Anthropic history in Chat form, with findings at the messages as written", async () => {
    const stray = { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "for a" }] };
    const text = JSON.stringify({ system: "Be brief.", messages: [user, stray] });
    const result = await imported(text);
    expect(rawBody(result)).toEqual({
      messages: [{ role: "system", content: "Be brief." }, user, answers("a")],
    });
    expect(result.history[0]?.message).toMatch(/^messages\[1\]/);
    const { offset, length } = result.locateMessage(Number(result.history[0]?.path[1]));
    expect(JSON.parse(text.slice(offset, offset + length))).toEqual(stray);
  });
});
