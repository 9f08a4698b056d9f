import { expect, test } from "vitest";
import { sendMessage } from "../loop/moves";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { checkExpectation } from "./expectations";

const tools = ["find", "send", "drop"].map((name) => simpleTool(name, ["id"], answering(`${name} done`)));
const effects = testEffects(asked("Go", tools), {
  fetch: scripted(
    [["find", { id: 7 }]],
    [
      ["find", '{"id": "a", "deep": {"x": 1, "y": 2}, "n": 12345678901234567890}'],
      ["send", { id: "b" }],
    ],
    "It was Sent.",
  ),
});
await runUnattended(effects, {});
const board = effects.read();

test.each([
  [{ kind: "called", tool: "find" }, true],
  [{ kind: "called", tool: "find", arguments: '{"deep": {"x": 1}}' }, true],
  [{ kind: "called", tool: "find", arguments: '{"id": "a"}', exact: true }, false],
  [{ kind: "called", tool: "send", arguments: '{ "id":"b" }', exact: true }, true],
  [{ kind: "called", tool: "find", arguments: '{"n": 12345678901234567891}' }, false],
  [{ kind: "called", tool: "find", arguments: '{"id": 7}' }, false],
  [{ kind: "called", tool: "find", arguments: '{"id": ' }, false],
  [{ kind: "called", tool: "drop" }, false],
  [{ kind: "calls", tools: ["find", "find", "send"] }, true],
  [{ kind: "calls", tools: ["find", "send", "find"] }, false],
  [{ kind: "calls", tools: ["find", "send", "find"], anyOrder: true }, true],
  [{ kind: "calls", tools: ["find", "send"], anyOrder: true }, false],
  [{ kind: "not_called", tool: "drop" }, true],
  [{ kind: "not_called", tool: "send" }, false],
  [{ kind: "not_called" }, false],
  [{ kind: "result", contains: "invalid_arguments" }, true],
  [{ kind: "result", tool: "send", contains: "find done" }, false],
  [{ kind: "max_rounds", rounds: 3 }, true],
  [{ kind: "max_rounds", rounds: 2 }, false],
  [{ kind: "max_tokens", tokens: 5000 }, true],
  [{ kind: "max_tokens", tokens: 50 }, false],
  [{ kind: "stopped", stop: "answered" }, true],
  [{ kind: "stopped", stop: "round_cap" }, false],
  [{ kind: "answer", contains: "sent" }, true],
  [{ kind: "answer", contains: "sent", not: true }, false],
  [{ kind: "answer", contains: "lost", not: true }, true],
])("%j is %s", (expectation, passed) => {
  expect(checkExpectation(expectation, board).passed).toBe(passed);
});

test("a miss has expected beside actual", () => {
  expect(checkExpectation({ kind: "valid" }, board)).toEqual({
    passed: false,
    expected: "Every call is valid",
    actual: "find: id must be a string, not a number",
  });
  expect(checkExpectation({ kind: "called", tool: "send", arguments: '{ "id": "c" }' }, board)).toEqual({
    passed: false,
    expected: 'Calls send with {"id":"c"}',
    actual: 'send {"id":"b"}',
  });
});

test("a live conversation that has gone on has no answer and has not ended", () => {
  const live = sendMessage(board, "And now?");
  expect(checkExpectation({ kind: "answer", contains: "lost", not: true }, live).passed).toBe(false);
  expect(checkExpectation({ kind: "stopped", stop: "answered" }, live).actual).toBe("Has not ended");
});
