import { describe, expect, inject, test } from "vitest";
import { runCommand } from "../../lib/cli/testing/run-command";

const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [
  {
    type: "function",
    function: { name: "get_weather", description: "Get the weather in a city.", parameters },
  },
];
const ask = (city: string) => ({ role: "user", content: `What is the weather in ${city}?` });

/** A model this small calls a tool only after it has seen that done. */
const example = (city: string, celsius: number) => [
  ask(city),
  {
    role: "assistant",
    content: null,
    tool_calls: [
      {
        id: `call_${city}`,
        type: "function",
        function: { name: "get_weather", arguments: `{"city": "${city}"}` },
      },
    ],
  },
  { role: "tool", tool_call_id: `call_${city}`, content: `{"celsius": ${celsius}}` },
  { role: "assistant", content: `It is ${celsius} degrees in ${city}.` },
];
const messages = [...example("Oslo", 3), ...example("Cairo", 31), ask("Paris")];

describe.each([
  ["chat", true],
  ["chat", false],
  ["responses", true],
  ["responses", false],
])("llama.cpp on %s, streaming: %s", (api, stream) => {
  async function run(request: object) {
    const flags = ["--base-url", inject("baseUrl"), "--api", api, "--answer", '{"celsius": 18}', "--json"];
    const input = { stream, temperature: 0, max_tokens: 80, ...request };
    return JSON.parse((await runCommand(["run", "input.json", ...flags], { input })).stdout);
  }

  test("the model calls the tool and answers from its result", async () => {
    const call = { name: "get_weather", valid: true, arguments: { city: "Paris" } };
    expect(await run({ messages, tools })).toMatchObject({
      stop: "answered",
      turns: [{ calls: [call], usage: { estimated: false } }, { content: expect.stringContaining("18") }],
    });
  });

  test("a reply that the output limit cuts is truncated", async () => {
    expect((await run({ messages: [ask("Paris")], max_tokens: 3 })).stop).toBe("truncated");
  });

  test("a prompt past the context is named as that", async () => {
    expect((await run({ messages: [ask("Paris ".repeat(3000))] })).error.kind).toBe("context_length");
  });
});
