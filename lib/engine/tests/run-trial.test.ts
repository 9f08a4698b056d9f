import { expect, test } from "vitest";
import { APIS, newBoard, newTool } from "../board/format";
import { boardText, openBoard } from "../board/open";
import { newEndpoint } from "../endpoint/endpoint";
import { answering, handledBy, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { scripted } from "../testing/script";
import { errorResponse } from "../wire/error-response";
import { requestOf } from "../wire/request";
import { boardWithTranscript, runTrial } from "./run-trial";
import { starter, written } from "./testing/boards";

async function trial(tools, fields, ...lines) {
  const board = newBoard({ tools });
  const effects = testEffects(board, { fetch: scripted(...lines) });
  const result = await runTrial(board, written(fields), effects);
  const results = result.transcript.turns
    .flatMap((turn) => turn.calls ?? [])
    .map((call) => call.result?.text);
  return { ...result, results, requests: effects.requests };
}
const find = (id) => ["find", { id }];
const found = simpleTool("find", ["id"], answering("found"));

test.each(APIS)(
  "the starter's tests pass on the practice model, and fail without calls, on %s",
  async (api) => {
    const outcomes = (model) => {
      const effects = testEffects(starter, { endpoint: newEndpoint("practice", { api, model }) });
      return Promise.all(starter.tests.map(async (item) => (await runTrial(starter, item, effects)).outcome));
    };
    expect(await outcomes("practice")).toEqual(Array(4).fill("passed"));
    expect(await outcomes("practice-no-call")).toEqual(Array(4).fill("failed"));
  },
);

test("a call is answered by the test's fixtures in turn, then the tool's mock, then the catch-all", async () => {
  const fixtures = [
    { result: "anything" },
    { tool: "find", when: { id: "a" }, result: "first" },
    { tool: "find", when: { id: "a" }, result: "second" },
  ];
  const calls = [find("a"), find("b"), find("a"), find("a"), ["other"]];
  const { results } = await trial([found, simpleTool("other")], { fixtures }, calls, "Done.");
  expect(results).toEqual(["first", "found", "second", "second", "anything"]);
});

test("a side effect runs only where the test allows it, and state starts afresh", async () => {
  const count = handledBy("function handler(args, state) { return { n: (state.n = (state.n ?? 0) + 1) }; }");
  const tools = [simpleTool("find", ["id"], { ...count, sideEffects: true })];
  const approvals = [{ tool: "find" }, { tool: "find", when: { id: "b" }, allow: false }];
  const calls = [find("a"), find("b"), find("c")];
  const denied = expect.stringContaining('"denied"');
  expect((await trial(tools, { approvals }, calls, "Done.")).results).toEqual(['{"n":1}', denied, '{"n":2}']);
  expect((await trial(tools, {}, calls, "Done.")).results).toEqual([denied, denied, denied]);
});

test("faults are the test's, not the ones left on in the playground", async () => {
  const tools = [found, simpleTool("other", [], { ...answering("fine"), fault: "error" })];
  const { results } = await trial(
    tools,
    { faults: [{ tool: "find", fault: "empty" }] },
    [find("a"), ["other"]],
    "Done.",
  );
  expect(results).toEqual(["", "fine"]);
});

test("failed requests and unanswered calls do not judge the model", async () => {
  const expectations = [{ kind: "not_called" }];
  expect(
    await trial([found], { expectations }, [find("a")], () => errorResponse(500, "Overloaded")),
  ).toMatchObject({
    outcome: "request_failed",
    problem: expect.stringContaining("Overloaded"),
    checks: [],
  });
  expect(await trial([simpleTool("find")], { expectations }, [find("a")])).toMatchObject({
    outcome: "unanswered",
    problem: 'No fixture or handler answers find {"id":"a"}',
  });
  const unusable = newTool({ name: "find", parameters: { type: "obj" } }, answering("found"));
  expect((await trial([unusable], {}, [find("a")])).problem).toContain("could not be checked");
});

test("an invalid call gets its error, and is the model's mistake", async () => {
  const result = await trial(
    [found],
    { expectations: [{ kind: "valid" }] },
    [find(1), ["ghost"]],
    [find("a")],
    "Done.",
  );
  expect(result).toMatchObject({ outcome: "failed", rounds: 3, calls: 3, invalidCalls: 2 });
  expect(result.results).toEqual([
    expect.stringContaining("invalid_arguments"),
    expect.stringContaining("unknown_tool"),
    "found",
  ]);
});

test("an endless loop fails a test that expects nothing, and later messages are not sent", async () => {
  const result = await trial([found], { messages: ["One", "Two"] }, [find("a")]);
  expect(result.checks.map(({ actual }) => actual)).toEqual([
    "Ended at a repeated call",
    "Never reached: Two",
  ]);
  expect([result.outcome, result.requests.length]).toEqual(["failed", 3]);
});

test("a test that expects a waiting call takes one request", async () => {
  const expectations = [
    { kind: "called", tool: "find" },
    { kind: "stopped", stop: "awaiting_results" },
  ];
  expect(await trial([found], { expectations }, [find("a")])).toMatchObject({
    outcome: "passed",
    rounds: 1,
    results: [undefined],
  });
});

test("a scripted turn costs no request, counts for the caps, and is foreign to the server", async () => {
  const board = newBoard({ tools: [found] });
  const endpoint = testEndpoint({ dialect: { foreignCallEcho: '{"signature": "skip"}' } });
  const effects = testEffects(board, { endpoint, fetch: scripted([find("a")]) });
  const fields = {
    script: [{ calls: [{ name: "ghost" }] }, null, { calls: [{ name: "find", arguments: { id: "b" } }] }],
    caps: { rounds: 3 },
    expectations: [
      { kind: "calls", tools: ["ghost", "find", "find"] },
      { kind: "stopped", stop: "round_cap" },
    ],
  };
  expect(await runTrial(board, written(fields), effects)).toMatchObject({
    outcome: "passed",
    rounds: 1,
    invalidCalls: 0,
  });
  expect(effects.requests).toHaveLength(1);
  expect(effects.requests[0].messages[1].tool_calls).toMatchObject([
    { function: { name: "ghost" }, signature: "skip" },
  ]);
});

test("a transcript leaves out the tools, yet rebuilds into a board with its exact requests", async () => {
  const effects = testEffects(starter);
  const { transcript } = await runTrial(starter, starter.tests[0], effects);
  expect(JSON.stringify(transcript)).not.toContain("estimate_shipping");
  const rebuilt = boardWithTranscript(starter, starter.tests[0], structuredClone(transcript));
  const board = openBoard(JSON.parse(boardText(rebuilt))).value;
  expect(board.turns.slice(1).map((turn) => requestOf(board, turn).body)).toEqual(effects.bodies);
});
