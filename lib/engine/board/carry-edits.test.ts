import { expect, test } from "vitest";
import { carryEdits } from "./carry-edits";
import { newBoard, newTool } from "./format";

const tool = (name, description = "Old.", fields = {}) => newTool({ name, description }, fields);
const withSettings = (tools, settings) =>
  newBoard({ tools, settings: { ...newBoard().settings, ...settings } });

test("only what was edited in a request changes on the board", () => {
  const kept = newTool('{"name":"kept",   "description":"Old."}');
  const board = withSettings(
    [
      kept,
      tool("edited", "Old.", { handler: "() => 1" }),
      tool("removed"),
      tool("off", "Old.", { enabled: false }),
    ],
    { temperature: 0.2, outputLimit: 50 },
  );
  const before = withSettings([tool("kept"), tool("edited"), tool("removed")], {
    temperature: 0.2,
    extra: "{}",
  });
  const after = withSettings([tool("kept"), tool("edited", "New."), tool("added")], { extra: "{}" });
  const { tools, settings } = carryEdits(board, before, after);
  expect(tools[0]).toBe(kept);
  expect(
    tools.slice(1).map(({ source, enabled, handler }) => [JSON.parse(source), enabled, handler]),
  ).toEqual([
    [{ name: "edited", description: "New." }, true, "() => 1"],
    [{ name: "removed", description: "Old." }, false, ""],
    [{ name: "off", description: "Old." }, false, ""],
    [{ name: "added", description: "Old." }, true, ""],
  ]);
  expect(settings).toEqual({ stream: true, outputLimit: 50, extra: "" });
});
