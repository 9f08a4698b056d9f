import { expect, test } from "vitest";
import { newBoard } from "../board/format";
import { withoutConversations } from "../board/link";
import { boardText, openBoard } from "../board/open";
import { readLesson } from "./format";
import { boardOf, unwrap } from "./testing/stage";

const step = {
  title: "One",
  text: "",
  hint: "",
  after: "",
  check: [{ kind: "valid" }],
  show: [{ do: "send" }],
};

test.each([
  [{ chek: [] }, '/lesson/steps/0: there is no field "chek".'],
  [{ check: [] }, "a step needs a check."],
  [{ check: [{ kind: "caled" }] }, "/lesson/steps/0/check/0/kind: expected a test's expectation"],
  [{ from: "gone" }, "starts at the turn gone, which this board lacks."],
  [{ show: [{ do: "set", roundCap: 11 }] }, "/roundCap: expected at most 10"],
  [{ show: [{ do: "set", tokenCap: 500_001 }] }, "/tokenCap: expected at most 500000"],
  [{ show: [{ do: "set", extra: "{}" }] }, 'there is no field "extra".'],
  [{ show: [{ do: "set", model: "costly" }] }, 'there is no field "model".'],
])("a step with %j is refused", (fields, message) => {
  const lesson = readLesson(newBoard({ lesson: { steps: [{ ...step, ...fields }] } }));
  expect(lesson).toEqual({ ok: false, error: expect.stringContaining(message) });
});

test("a saved board keeps its lesson, script and progress, and a bare copy drops only the progress", () => {
  const board = {
    ...boardOf({ kind: "lesson", name: "the-endless-loop" }),
    progress: { step: 2, isDone: true },
  };
  expect(unwrap(openBoard(JSON.parse(boardText(board))))).toEqual(board);
  expect(withoutConversations(board)).toEqual({ ...board, progress: undefined });
});
