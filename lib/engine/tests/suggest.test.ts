import { expect, test } from "vitest";
import { newBoard, newTool } from "../board/format";
import { newEndpoint } from "../endpoint/endpoint";
import { simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { runTrial } from "./run-trial";
import { suggestTests } from "./suggest";
import { starter } from "./testing/boards";

async function missedBy(model, board) {
  const effects = testEffects(board, { endpoint: newEndpoint("practice", { model }) });
  const tests = suggestTests(board);
  const trials = await Promise.all(tests.map((item) => runTrial(board, item, effects)));
  return tests.filter((_, at) => trials[at].outcome !== "passed").map(({ name }) => name);
}

const alone = (tool) => newBoard({ tools: [tool] });
const patterned = {
  type: "object",
  properties: { id: { type: "string", pattern: "^A-\\d{3}$" } },
  required: ["id"],
};

test.each([
  ["the starter", starter],
  ["one tool with no mock", alone(simpleTool("get_weather", ["city"]))],
  [
    "one tool with side effects",
    alone(newTool({ name: "deleteRecord", parameters: patterned }, { sideEffects: true })),
  ],
])("every kind is suggested for %s, and passes on the practice model", async (_, board) => {
  expect(
    suggestTests(board)
      .map(({ name }) => name)
      .slice(board.tools.length),
  ).toEqual([
    "Ambiguous input",
    "A failing tool",
    "An empty result",
    "Several calls",
    "An unknown tool",
    "A run to the cap",
  ]);
  expect(await missedBy("practice", board)).toEqual([]);
});

test("they catch a model that does not call, calls badly or never stops", async () => {
  expect(await missedBy("practice-no-call", starter)).toEqual(
    expect.arrayContaining(["Arguments of cancel_order", "A failing tool", "Several calls"]),
  );
  expect(await missedBy("practice-invalid-arguments", starter)).toContain("Ambiguous input");
  expect(await missedBy("practice-endless", starter)).toContain("An empty result");
});

test("none for a board with no usable tool, and few for one with many", () => {
  expect(
    suggestTests(newBoard({ tools: [newTool("{"), simpleTool("off", [], { enabled: false })] })),
  ).toEqual([]);
  const tools = Array.from({ length: 200 }, (_, i) => simpleTool(`tool_${i}`));
  expect(suggestTests(newBoard({ tools }))).toHaveLength(14);
});
