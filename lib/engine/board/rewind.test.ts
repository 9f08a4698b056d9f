import { expect, it } from "vitest";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, repliesOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { changedTools } from "./changed-tools";
import { conversationAsMarkdown, conversationAsMessages } from "./conversation-text";
import { childrenOf, editMessage, editResult, writeReply } from "./rewind";
import { conversation } from "./turns";

async function answered(result = "Snow") {
  const effects = testEffects(
    asked("What is the weather in Oslo?", [simpleTool("get_weather", ["city"], answering(result))]),
  );
  await runUnattended(effects, {});
  return { board: effects.read(), asking: repliesOf(effects)[0] };
}

const messages = (board) => JSON.parse(conversationAsMessages(board));

it("edits a result on a branch, and keeps the old one", async () => {
  const { board, asking } = await answered();
  const edited = editResult(board, asking, asking.calls[0], "Sun");
  expect(messages(edited).at(-1)).toMatchObject({ role: "tool", content: "Sun" });
  expect(childrenOf(edited.turns, asking.parent)).toHaveLength(2);
  expect(messages({ ...edited, head: board.head })).toEqual(messages(board));
});

it("keeps a message's image when its text is edited", async () => {
  const { board } = await answered();
  const image = { type: "image_url", image_url: { url: "data:," } };
  const turn = { ...conversation(board)[0], parts: JSON.stringify([{ type: "text", text: "Old" }, image]) };
  expect(messages(editMessage(board, turn, "New"))).toEqual([
    { role: "user", content: [{ type: "text", text: "New" }, image] },
  ]);
});

it("copies no result for a call that still waits", async () => {
  const { board, asking } = await answered();
  const written = writeReply(board, asking.parent, {
    text: "",
    calls: [{ name: "get_weather", arguments: "{}" }],
  });
  expect(messages(written).map(({ role }) => role)).toEqual(["user", "assistant"]);
});

it("fences a result that holds a fence", async () => {
  expect(conversationAsMarkdown((await answered("```\n# Heading")).board)).toContain(
    "````\n```\n# Heading\n````",
  );
});

it("counts a tool as changed by its meaning, not by its spacing or its switch", async () => {
  const { board, asking } = await answered();
  const [tool] = board.tools;
  const changed = (fields) =>
    changedTools([{ ...tool, ...fields }], board.snapshots, asking.sent).map(({ name }) => name);
  expect(changed({ source: JSON.stringify(JSON.parse(tool.source)), enabled: false })).toEqual([]);
  expect(changed({ source: tool.source.replace("string", "number") })).toEqual(["get_weather"]);
});
