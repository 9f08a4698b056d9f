import { expect, test } from "vitest";
import { answering, asked, repliesOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { runUnattended } from "./run-unattended";

const tools = [simpleTool("a", [], answering("x")), simpleTool("b", [], answering("x"))];
const settings = (fields) => ({ settings: { stream: false, extra: "", ...fields } });
const says = (content, finish_reason, usage) => () =>
  Response.json({ choices: [{ message: { content }, finish_reason }], usage });

async function firstTurn(line, fields = {}, message = "Go") {
  const effects = testEffects(asked(message, tools, { ...settings(), ...fields }), {
    fetch: scripted(line, "Done."),
  });
  const { stop } = (await runUnattended(effects, {})).value;
  const [turn] = repliesOf(effects);
  return { ...turn, stop, codes: turn.notices.map(({ code }) => code) };
}

test.each([
  ["Hello", { toolChoice: { mode: "required" } }, ["tool_choice_ignored"]],
  [[["a"]], { toolChoice: { mode: "none" } }, ["tool_choice_ignored"]],
  [[["a"]], { toolChoice: { mode: "named", name: "b" } }, ["tool_choice_ignored"]],
  [[["a"]], { toolChoice: { mode: "subset", names: ["b"], required: false } }, ["tool_choice_ignored"]],
  [[["b"]], { toolChoice: { mode: "named", name: "b" } }, []],
  [[["a"], ["b"]], settings({ parallelToolCalls: false }), ["parallel_ignored"]],
  [[["a"], ["b"]], {}, []],
  ['<tool_call>{"name": "a"}</tool_call>', {}, ["leaked_call"]],
  ['{"name": "a", "arguments": {}}', {}, ["leaked_call"]],
  ["[a(city='Oslo')]", {}, ["leaked_call"]],
  ['{"name": "Ada", "parameters": 3}', {}, []],
  ["I could call a() for you.", {}, []],
  ["", {}, ["empty_reply"]],
])("%j with %j", async (line, fields, codes) => {
  expect((await firstTurn(line, fields)).codes).toEqual(codes);
});

test("a text cut by the output limit is not an answer", async () => {
  expect(await firstTurn(says("Half", "length"))).toMatchObject({
    stop: "truncated",
    codes: ["output_limit"],
  });
});

test.each([
  ["completed", 8, "truncated"],
  ["completed", 7, "answered"],
  ["completed", 9, "answered"],
  ["stop", 8, "answered"],
])("%s after %i of 8 allowed tokens is %s", async (reason, completion_tokens, stop) => {
  const reply = says("Half", reason, { prompt_tokens: 30, completion_tokens });
  expect((await firstTurn(reply, settings({ outputLimit: 8 }))).stop).toBe(stop);
});

test.each([
  [{ prompt_tokens: 2048 }, ["prompt_truncated"]],
  [{ prompt_tokens: 5500 }, []],
  [{ prompt_tokens: 20, prompt_tokens_details: { cached_tokens: 6000 } }, []],
])("6,000 tokens counted as %j", async (usage, codes) => {
  expect((await firstTurn(says("Hi", "stop", usage), {}, "elephant ".repeat(6000))).codes).toEqual(codes);
});
