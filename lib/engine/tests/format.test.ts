import { expect, test } from "vitest";
import { boardText, openBoard } from "../board/open";
import { suggestTests } from "./suggest";
import { starter } from "./testing/boards";

const opened = (...tests) => openBoard({ format: "callboard", version: 1, tests });
const plain = { name: "A", messages: ["Go"] };

test("a saved board opens with equal tests", () => {
  const board = { ...starter, tests: [...starter.tests, ...suggestTests(starter)] };
  expect(openBoard(JSON.parse(boardText(board))).value.tests).toEqual(board.tests);
});

test.each([
  [[{ ...plain, expect: [] }], '/tests/0: there is no field "expect"'],
  [
    [{ ...plain, expectations: [{ kind: "called", tool: "f", args: {} }] }],
    '/tests/0/expectations/0: there is no field "args"',
  ],
  [[{ ...plain, expectations: [{ kind: "call" }] }], "/tests/0/expectations/0/kind: expected called, calls"],
  [[{ ...plain, faults: [{ tool: "f", fault: "broken" }] }], "expected error or empty or huge or slow"],
  [[{ name: "A" }], "/tests/0/messages: expected array"],
  [
    [
      { ...plain, id: "a" },
      { ...plain, id: "a" },
    ],
    "two tests have the same id",
  ],
])("a slip in a written test is named, with its place", (tests, words) => {
  expect(opened(...tests).error).toContain(words);
});
