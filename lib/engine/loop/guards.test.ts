import { describe, expect, test } from "vitest";
import { answering, asked, callsMade, repliesOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { continueRun, rewindTo, sendMessage } from "./moves";
import { runUnattended } from "./run-unattended";

const tools = [simpleTool("look", ["q"], answering("seen")), simpleTool("time", [], answering("noon"))];
const distinctCalls = (name) => Array.from({ length: 30 }, (_, n) => [[name, { q: `${n}` }]]);
const start = (lines, fields = {}) => testEffects(asked("Go", tools, fields), { fetch: scripted(...lines) });
const stopOf = async (effects) => (await runUnattended(effects, {})).value.stop;

describe("caps", () => {
  test.each(["look", "no_such_tool"])(
    "ten rounds of %s end a run, each call with its result",
    async (name) => {
      const effects = start(distinctCalls(name));
      expect(await stopOf(effects)).toBe("round_cap");
      expect(effects.requests).toHaveLength(10);
      expect(callsMade(effects).filter((call) => call.result)).toHaveLength(10);
    },
  );

  test("an answer in the last round is an answer", async () => {
    expect(await stopOf(start([...distinctCalls("look").slice(0, 9), "Done."]))).toBe("answered");
  });

  test("resuming renews nothing; Continue and a new message do", async () => {
    const effects = start(distinctCalls("look"));
    const counts = [];
    for (const move of [
      (board) => board,
      (board) => board,
      continueRun,
      (board) => sendMessage(board, "More"),
    ]) {
      effects.update(move);
      await stopOf(effects);
      counts.push(effects.requests.length);
    }
    expect(counts).toEqual([10, 10, 20, 30]);
  });

  test("the token cap counts input and output before each request", async () => {
    const effects = start(distinctCalls("look"), { caps: { rounds: 10, tokens: 400, repeats: 3 } });
    expect(await stopOf(effects)).toBe("token_cap");
    const spent = repliesOf(effects).map(({ usage }) => usage.input + usage.output);
    const total = spent.reduce((a, b) => a + b);
    expect([total >= 400, total - spent.at(-1) < 400]).toEqual([true, true]);
  });

  test("estimates count towards the token cap where the server reports nothing", async () => {
    const message = { tool_calls: [{ id: "a", function: { name: "time", arguments: "{}" } }] };
    const reply = () => Response.json({ choices: [{ message, finish_reason: "tool_calls" }] });
    const effects = start([reply], { caps: { rounds: 10, tokens: 20, repeats: 3 } });
    expect(await stopOf(effects)).toBe("token_cap");
    expect(repliesOf(effects)).toMatchObject([{ usage: { estimated: true } }]);
  });
});

describe("repeated calls", () => {
  const look = (...texts) => texts.map((text) => [["look", text]]);
  test.each([
    [
      "spacing and key order",
      look('{"q":"a","n":1}', '{ "n": 1.0, "q": "a" }', '{"n":1,\n"q":"\\u0061"}'),
      3,
    ],
    ["other calls in between", look('{"q":"a"}', '{"q":"b"}', '{"q":"a"}', '{"q":"c"}', '{"q":"a"}'), 5],
    ["broken JSON", look("{", "{", "{"), 3],
    ["empty arguments", [[["time", ""]], [["time", "{}"]], [["time", "null"]]], 3],
  ])("are seen through %s", async (_, lines, requests) => {
    const effects = start([...lines, "Done."]);
    expect(await stopOf(effects)).toBe("repeated_call");
    expect(effects.requests).toHaveLength(requests);
  });

  test.each([
    ["three in one round", [[["time"], ["time"], ["time"]]]],
    [
      "integers that a double confuses",
      look(...[2, 3, 4].map((n) => `{"q":"a","id":1234567890123456789${n}}`)),
    ],
  ])("are not %s", async (_, lines) => {
    expect(await stopOf(start([...lines, "Done."]))).toBe("answered");
  });
});

describe("a forcing choice", () => {
  const named = { type: "function", function: { name: "time" } };
  const subset = (mode) => ({ type: "allowed_tools", allowed_tools: { mode, tools: [named] } });
  test.each([
    [{ mode: "required" }, false, ["required", undefined]],
    [{ mode: "required" }, true, ["required", "required"]],
    [{ mode: "named", name: "time" }, false, [named, undefined]],
    [{ mode: "subset", names: ["time"], required: true }, false, [subset("required"), subset("auto")]],
    [{ mode: "none" }, false, ["none", "none"]],
  ])("%j, kept on: %s", async (toolChoice, keepForcing, sent) => {
    const effects = start([[["time"]], "Done."], { toolChoice, keepForcing });
    await stopOf(effects);
    expect(effects.requests.map((request) => request.tool_choice)).toEqual(sent);
  });

  test("holds for a retry of the first round, and for the next message", async () => {
    const refuse = () => new Response("No", { status: 400 });
    const effects = start([refuse, [["time"]], "Done."], { toolChoice: { mode: "required" } });
    await stopOf(effects);
    effects.update((board) => rewindTo(board, board.head));
    await stopOf(effects);
    effects.update((board) => sendMessage(board, "Again"));
    await stopOf(effects);
    const sent = effects.requests.map((request) => request.tool_choice);
    expect(sent).toEqual(["required", "required", undefined, "required"]);
  });
});
