import { expect, test } from "vitest";
import { runCommand } from "./testing/run-command";

const fn = { name: "get_weather", parameters: { type: "object", properties: { city: { type: "string" } } } };
const messages = [{ role: "user", content: "Weather in Oslo?" }];
const chat = { model: "gpt-4o", messages, tools: [{ type: "function", function: fn }] };
const responses = { model: "gpt-4o", input: messages, tools: [{ type: "function", ...fn }] };

async function estimates(requests, ...flags) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const { stdout } = await runCommand(["tokens", "input.json", "--json", ...flags], { input });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("each request gets a line, the same in either API's form", async () => {
  const [bare, first, second] = await estimates([{ model: "gpt-4o", messages }, chat, responses]);
  // Four tokens of text, four around the message and three that open the reply.
  expect(bare).toEqual({ total: 11, tools: 0, system: 0, messages: 11, results: 0 });
  expect(first).toMatchObject({ total: 11 + first.tools, messages: 11 });
  expect(second).toEqual(first);
});

test("--model overrides a request's own, and needs no server", async () => {
  const [[own], [newer]] = await Promise.all([estimates([chat]), estimates([chat], "--model", "gpt-5")]);
  expect(newer.total - own.total).toBeGreaterThanOrEqual(80);
});

test("for a person, an estimate is marked as one", async () => {
  const { stdout } = await runCommand(["tokens", "input.json"], { input: { messages } });
  expect(stdout).toBe("~11 in  (tools 0 · system 0 · messages 11 · results 0)\n");
});

test("a fault in the file is shown in its line", async () => {
  expect(await runCommand(["tokens", "input.json"], { input: "[{“name”: 1}]" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("input.json:1:3: This is a curly quote"),
  });
});
