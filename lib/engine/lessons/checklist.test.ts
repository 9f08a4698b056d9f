import { expect, test } from "vitest";
import { newBoard, newTool } from "../board/format";
import { checklist } from "./checklist";
import { readLesson } from "./format";
import { positionOf } from "./position";
import { showStep } from "./show";
import { boardOf, testStage, unwrap } from "./testing/stage";

/** A lesson's board once this many steps are done. */
async function after(name: string, count: number) {
  const stage = testStage(boardOf({ kind: "lesson", name }));
  const { steps } = unwrap(readLesson(stage.read()));
  for (let index = 0; index < count; index++) await showStep(steps, index, stage);
  return stage.read();
}

const numbersOf = (board: Parameters<typeof checklist>[0], status: string) =>
  checklist(board).flatMap((item, index) => (item.status === status ? index + 1 : []));

test("an empty board meets only what it can show", () => {
  expect(numbersOf(newBoard(), "met")).toEqual([8]);
  expect(numbersOf(newBoard(), "unknowable")).toEqual([4, 9, 10]);
  expect(numbersOf(newBoard(), "untried")).toEqual([1, 2, 3, 5, 6, 7]);
});

test.each([
  ["first-round-trip", 1, [6], "tools"],
  ["first-round-trip", 5, [], "answer"],
  ["writing-a-tool", 0, [2], "message"],
  ["writing-a-tool", 3, [], "answer"],
  ["tool-choice", 5, [9], "tools"],
  ["closing-the-loop", 2, [5], "model"],
  ["closing-the-loop", 3, [6], "model"],
  ["closing-the-loop", 5, [], "answer"],
  ["errors-and-empty-results", 3, [6], "answer"],
  ["results-compound", 1, [7], "answer"],
  ["results-compound", 3, [], "answer"],
])("%s after %i steps fails the items %j, and stands at %s", async (name, count, unmet, at) => {
  const board = await after(name, count);
  expect(numbersOf(board, "unmet")).toEqual(unmet);
  expect(positionOf(board, false).at).toBe(at);
});

test("an item leads to the enabled tool that fails it", () => {
  const nested = { type: "object", description: "Where.", properties: { zip: { type: "string" } } };
  const tools = [
    newTool("{", { enabled: false }),
    newTool(
      { name: "ship", description: "Ship a parcel.", parameters: { properties: { to: nested } } },
      { id: "a" },
    ),
    newTool({ name: "get_time", description: "Get time", parameters: {} }, { id: "b" }),
  ];
  const [described, parameters] = checklist(newBoard({ tools }));
  expect(described).toMatchObject({ status: "unmet", place: { id: "b" } });
  expect(parameters).toMatchObject({
    detail: "ship does not describe its parameter zip.",
    place: { id: "a" },
  });
});

test("a raised cap is pointed out", () => {
  expect(numbersOf(newBoard({ caps: { rounds: 200, tokens: 1000, repeats: 3 } }), "unmet")).toEqual([8]);
});
