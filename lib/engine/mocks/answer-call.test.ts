import { describe, expect, test } from "vitest";
import { currentState } from "../board/turns";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, callsMade, handledBy, resultsOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { fixtureProblem, withFixture } from "./fixtures";
import { TOOL_FAILED } from "./results";

async function call(answer, argumentList = [{}], fields = {}) {
  const effects = testEffects(asked("Go", [simpleTool("a", [], answer)], fields), {
    fetch: scripted(
      argumentList.map((args) => ["a", args]),
      "Done.",
    ),
  });
  await runUnattended(effects, {});
  return effects;
}
const resultOf = async (source, args = {}) => resultsOf(await call(handledBy(source), [args]))[0];

describe("fixtures", () => {
  const fixtures = [
    { when: "", result: "default" },
    { when: '{"city": "Oslo", "options": {"unit": "C"}}', result: "nested" },
    { when: '{"city": "Oslo"}', result: "city" },
    { when: '{"id": 12345678901234567891}', result: "big" },
    { when: '{"tags": ["x"]}', result: "list" },
    { when: '{"note": null}', result: "null" },
    { when: '{"city": ', result: "broken" },
  ];
  test.each([
    ['{"options": {"days": 2, "unit": "C"}, "city": "Oslo"}', "nested"],
    ['{"city": "Oslo", "days": 2}', "city"],
    ['{"city": "oslo"}', "default"],
    ['{"id": 12345678901234567891}', "big"],
    ['{"id": 12345678901234567892}', "default"],
    ['{"tags": ["x", "y"]}', "default"],
    ['{"note": null}', "null"],
    ["{}", "default"],
  ])("%s gets %s", async (args, result) => {
    expect(resultsOf(await call({ answer: "fixtures", fixtures }, [args]))).toEqual([result]);
  });

  test("with no match and no default, the call waits", async () => {
    expect(resultsOf(await call({ answer: "fixtures", fixtures: fixtures.slice(1) }))).toEqual([undefined]);
  });

  test("a saved answer replaces the one for the same arguments", () => {
    const saved = { when: '{ "city":"Oslo" }', result: "new" };
    expect(withFixture([fixtures[0], fixtures[2]], saved)).toEqual([saved, fixtures[0]]);
  });

  test("one that can never match says why", () => {
    expect(fixtureProblem(fixtures.at(-1))).toBe("Broken at line 1, column 10: Expected a value.");
  });
});

test("a fault stands in for any way of answering", async () => {
  expect(resultsOf(await call({ fault: "error" }))).toEqual([TOOL_FAILED]);
  expect(resultsOf(await call({ ...answering("x"), fault: "empty" }))).toEqual([""]);
  const huge = await call({ ...handledBy("(_, state) => (state.ran = true)"), fault: "huge" });
  expect(JSON.parse(resultsOf(huge)[0]).rows).toHaveLength(500);
  expect(currentState(huge.read())).toBe("{}");
});

describe("handlers", () => {
  test.each([
    ["({ n }) => n + 1", "3"],
    ["async function handler({ n }) { await null; return { n }; }", '{"n":2}'],
    ["const twice = (n) => 2 * n;\nfunction handler({ n }) { return twice(n); }", "4"],
    ["export default async ({ n }) => [n];", "[2]"],
    ["export const handler = () => 'text'; // done", "text"],
    ["() => 'text'; // done", "text"],
    ["() => new Promise((done) => setTimeout(done, 60000, 'late'))", "late"],
    ["() => {}", "null"],
    ["() => 'a\\0b é 🌧 \\ud800'", "a\0b é 🌧 \ud800"],
    [
      "() => [new Date(), Date.now(), new Date(0)]",
      '["2027-01-01T12:00:00.000Z",1798804800000,"1970-01-01T00:00:00.000Z"]',
    ],
    [
      "() => ['fetch', 'XMLHttpRequest', 'WebSocket', 'process', 'require', 'std', 'os'].filter((name) => name in globalThis)",
      "[]",
    ],
  ])("%s", async (source, result) => {
    expect(await resultOf(source, { n: 2 })).toBe(result);
  });

  test("large integers stay exact, in arguments, results and state", async () => {
    const source = "({ id, text }, state) => ({ id: (state.id = (state.id ?? id) + 1n), text })";
    const args = '{"id": 12345678901234567890, "text": "12345678901234567890"}';
    const effects = await call(handledBy(source), [args, args]);
    expect(resultsOf(effects)[1]).toBe('{"id":12345678901234567892,"text":"12345678901234567890"}');
  });

  test("randomness differs between calls and repeats between runs", async () => {
    const draw = async () => resultsOf(await call(handledBy("() => Math.random()"), [{}, {}]));
    const first = await draw();
    expect(first[0]).not.toBe(first[1]);
    expect(await draw()).toEqual(first);
  });

  test("a throw keeps the console and discards its changes to the state", async () => {
    const source =
      "({ bad }, state) => {\n state.n++; console.log('n', state);\n if (bad) throw new RangeError('No');\n}";
    const effects = await call(handledBy(source), [{ bad: true }, {}], { state: '{"n": 1}' });
    expect(callsMade(effects)[0].result).toEqual({
      source: "handler",
      text: '{"error":"handler_error","message":"RangeError: No (line 3)"}',
      console: ['n {"n":2}'],
    });
    expect(currentState(effects.read())).toBe('{"n":2}');
  });

  test("a flood on the console is cut short", async () => {
    const effects = await call(handledBy("() => { for (let i = 0; i < 5000; i++) console.log(i); }"));
    expect(callsMade(effects)[0].result.console.slice(199)).toEqual(["199", "… more lines were left out"]);
  });

  test.each([
    ["() => {\n  return 1 +;\n}", /^SyntaxError: .*\(line 2\)$/],
    ["function (args) {\n  return 1 +;\n}", /^SyntaxError: .*\(line 2\)$/],
    ["const x = 1;", /Define a function/],
    ["() => { throw { status: 404 }; }", /^\{"status":404\}$/],
    ["() => Promise.reject('nope')", /^nope$/],
    ["() => new Promise(() => {})", /never settled/],
    ["function handler() { return handler(); }", /stack overflow/],
    ["() => { const a = {}; a.a = a; return a; }", /circular/],
    ["() => fetch('/')", /'fetch' is not defined/],
    ["() => import('fs')", /could not load module/],
    ["(_, state) => { for (let i = 0; i < 120; i++) state.a = [state.a]; }", /limit of 100 levels/],
  ])("%j fails with its reason", async (source, message) => {
    const result = JSON.parse(await resultOf(source));
    expect(result).toEqual({ error: "handler_error", message: expect.stringMatching(message) });
  });

  test("nothing but the state outlives a call", async () => {
    const effects = await call(handledBy("() => (globalThis.n = (globalThis.n ?? 0) + 1)"), [{}, {}]);
    expect(resultsOf(effects)).toEqual(["1", "1"]);
  });
});
