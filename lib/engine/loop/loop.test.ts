import { afterEach, describe, expect, test, vi } from "vitest";
import { newTool } from "../board/format";
import { changeCall, currentState } from "../board/turns";
import { DENIED, SLOW_MS } from "../mocks/results";
import { answering, asked, callsMade, handledBy, lastReply, resultsOf, simpleTool } from "../testing/boards";
import { inProcessSandbox, testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { Loop } from "./loop";
import { newConversation, runAgain, sendMessage } from "./moves";
import { needOf, nextStep } from "./next-step";
import { runUnattended } from "./run-unattended";

afterEach(() => vi.useRealTimers());

const byHand = (text) => ({ result: { source: "hand", text } });
const logs = (name) => handledBy(`(_, state) => (state.log = [...(state.log ?? []), "${name}"]).join()`);

function start(tools, calls, fields = {}, options = {}) {
  const effects = testEffects(asked("Go", tools, fields), { fetch: scripted(calls, "Done."), ...options });
  const loop = new Loop(effects);
  const change = (index, change) => {
    effects.update((board) => changeCall(board, board.head, callsMade(effects)[index].id, change));
    return loop.advance();
  };
  const answer = (index, given) => loop.answer(lastReply(effects), callsMade(effects)[index], given);
  const needs = () => callsMade(effects).map((call) => needOf(call, effects.read().tools));
  return { effects, loop, change, answer, needs };
}

describe("answers by hand", () => {
  test("come in any order, and the last one sends the next request", async () => {
    const { effects, loop, answer } = start([simpleTool("a"), simpleTool("b")], [["a"], ["b"]]);
    await loop.advance();
    await answer(1, byHand("second"));
    expect(effects.requests).toHaveLength(1);
    await answer(0, byHand("first"));
    expect(effects.requests[1].messages.slice(2)).toEqual([
      { role: "tool", tool_call_id: "call_1_0", content: "first" },
      { role: "tool", tool_call_id: "call_1_1", content: "second" },
    ]);
    expect(lastReply(effects).text).toBe("Done.");
  });

  test("a double click gives one result and one request", async () => {
    const { effects, loop, answer } = start([simpleTool("a")], [["a"]]);
    await Promise.all([loop.advance(), loop.advance()]);
    await Promise.all([answer(0, byHand("one")), answer(0, byHand("two"))]);
    expect([resultsOf(effects), effects.requests.length]).toEqual([["one"], 2]);
  });

  test("moving on records a skip, or an invalid call's error", async () => {
    const { effects, loop } = start([simpleTool("a", ["q"])], [["a", { q: "x" }], ["a"]]);
    await loop.advance();
    effects.update((board) => sendMessage(board, "Never mind"));
    await loop.advance();
    expect(resultsOf(effects).map((text) => JSON.parse(text).error)).toEqual([
      "skipped",
      "invalid_arguments",
    ]);
    const roles = effects.requests[1].messages.map(({ role }) => role);
    expect(roles).toEqual(["user", "assistant", "tool", "tool", "user"]);
  });

  test("Use mock takes the tool's fixture", async () => {
    const { effects, loop, change } = start(
      [simpleTool("a", [], { ...answering("x"), answer: "hand" })],
      [["a"]],
    );
    await loop.advance();
    expect(resultsOf(effects)).toEqual([undefined]);
    await change(0, { mocked: true });
    expect(callsMade(effects)[0].result).toEqual({ source: "fixture", text: "x" });
  });
});

describe("checking", () => {
  test.each([
    [["a", '{"q": "x'], { error: "broken_json" }, "{}"],
    [["a", "[1]"], { error: "broken_json", message: "The arguments must be a JSON object." }, "{}"],
    [["b", "{}"], { error: "unknown_tool", message: 'There is no tool named "b". The tools are: a.' }, "{}"],
    [["a", '{"q": 1}'], { fields: [{ field: "q", problem: "must be a string, not a number" }] }, '{"q": 1}'],
  ])("%j is never run, needs no approval, and gets an error", async (call, error, echoed) => {
    const { effects, loop } = start([simpleTool("a", ["q"], { ...logs("a"), sideEffects: true })], [call]);
    await loop.advance();
    expect(JSON.parse(resultsOf(effects)[0])).toMatchObject(error);
    expect(currentState(effects.read())).toBe("{}");
    expect(callsMade(effects)[0].arguments).toBe(call[1]);
    expect(effects.requests[1].messages[1].tool_calls[0].function.arguments).toBe(echoed);
  });

  test("a schema that cannot judge leaves the call to a person", async () => {
    const tool = newTool({ name: "a", parameters: { type: "dict" } }, answering("x"));
    const { effects } = start([tool], [["a"]]);
    expect((await runUnattended(effects, { answer: "y" })).value.stop).toBe("awaiting_results");
    expect(callsMade(effects)[0].verdict.kind).toBe("unchecked");
    expect(resultsOf(effects)).toEqual([undefined]);
  });

  test("a call is judged by the tool that was sent, though it was edited meanwhile", async () => {
    const { effects, loop } = start([simpleTool("a")], [["a"]]);
    const asking = loop.advance();
    effects.update((board) => ({ ...board, tools: [simpleTool("a", ["q"])] }));
    await asking;
    expect(callsMade(effects)[0].verdict).toEqual({ kind: "valid" });
  });

  test("a broken tool is named, and nothing is sent", async () => {
    const { effects, loop } = start([newTool('{"name": "half",')], []);
    await loop.advance();
    expect(loop.problem).toMatchObject({
      at: "tool",
      message: expect.stringMatching(/^half is broken at line 1/),
    });
    expect(effects.requests).toEqual([]);
  });
});

describe("side effects", () => {
  const tools = [
    simpleTool("read", [], logs("read")),
    simpleTool("pay", [], { ...logs("pay"), sideEffects: true }),
  ];

  test("wait for approval, and hold back the calls after them", async () => {
    const { effects, loop, change, needs } = start(tools, [["read"], ["pay"], ["read"]]);
    await loop.advance();
    expect(needs()).toEqual(["nothing", "approval", "run"]);
    await change(1, { approved: true });
    expect(resultsOf(effects)).toEqual(["read", "read,pay", "read,pay,read"]);
  });

  test("keep their order when approved out of it, and a denied one never runs", async () => {
    const { effects, loop, change, answer } = start(tools, [["pay"], ["pay"]]);
    await loop.advance();
    await change(1, { approved: true });
    expect(resultsOf(effects)).toEqual([undefined, undefined]);
    await answer(0, { result: DENIED });
    expect(resultsOf(effects)).toEqual([DENIED.text, "pay"]);
  });

  test.each([
    [{ answer: "x" }, "awaiting_results", undefined],
    [{ approve: true }, "awaiting_results", undefined],
    [{ answer: "x", approve: true }, "answered", "x"],
  ])("unattended with %j", async (policy, stop, result) => {
    const { effects } = start([simpleTool("pay", [], { sideEffects: true })], [["pay"]]);
    expect((await runUnattended(effects, policy)).value.stop).toBe(stop);
    expect(resultsOf(effects)).toEqual([result]);
  });
});

describe.each([
  ["fixtures", answering("x")],
  ["--answer", {}],
])("delays, with %s", (_, answer) => {
  test("overlap, except around a side effect", async () => {
    vi.useFakeTimers({ now: 0 });
    const slow = { ...answer, fault: "slow" };
    const tools = [simpleTool("read", [], slow), simpleTool("pay", [], { ...slow, sideEffects: true })];
    const starts = new Map();
    const onActivity = ({ running }) => {
      for (const id of running) if (!starts.has(id)) starts.set(id, Date.now());
    };
    const { effects } = start(tools, [["read"], ["read"], ["pay"], ["read"], ["read"]], {}, { onActivity });
    const run = runUnattended(effects, { approve: true, answer: "x" });
    await vi.waitUntil(() => starts.size > 0, { timeout: 50_000, interval: 1 });
    await vi.advanceTimersByTimeAsync(3 * SLOW_MS);
    expect((await run).value.stop).toBe("answered");
    const times = callsMade(effects).map(({ id }) => starts.get(id));
    expect(times.map((time) => Math.round((time - times[0]) / SLOW_MS))).toEqual([0, 0, 1, 2, 2]);
  });
});

test("step mode pauses before each request", async () => {
  const { effects, loop } = start([simpleTool("a", [], answering("x"))], [["a"]], { stepMode: true });
  await loop.advance();
  expect(effects.requests).toHaveLength(0);
  await loop.step();
  expect([effects.requests.length, resultsOf(effects), nextStep(effects.read()).kind]).toEqual([
    1,
    ["x"],
    "ask",
  ]);
  await loop.step();
  expect(lastReply(effects).text).toBe("Done.");
});

describe("shared state", () => {
  test("rewinds with the conversation", async () => {
    const fetch = scripted([["a"]], "Done.", [["a"]], "Done.", [["a"]], "Done.");
    const { effects, loop } = start([simpleTool("a", [], logs("a"))], [], {}, { fetch });
    for (const move of [(board) => board, (board) => sendMessage(board, "More"), runAgain]) {
      effects.update(move);
      await loop.advance();
    }
    expect(resultsOf(effects)).toEqual(["a", "a,a"]);
    expect(currentState(newConversation(effects.read()))).toBe("{}");
  });

  test("stays on its branch when the user leaves during a round", async () => {
    const runHandler = (job) => {
      effects.update(newConversation);
      return inProcessSandbox.runHandler(job);
    };
    const sandbox = { ...inProcessSandbox, runHandler };
    const { effects, loop } = start([simpleTool("a", [], logs("a"))], [["a"], ["a"]], {}, { sandbox });
    await loop.advance();
    expect(effects.read().turns[1].calls.map(({ result }) => result.text)).toEqual(["a", "a,a"]);
    expect(effects.requests).toHaveLength(1);
  });
});
