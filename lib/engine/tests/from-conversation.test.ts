import { expect, test } from "vitest";
import { newBoard } from "../board/format";
import { addTurn, changeCall } from "../board/turns";
import { sendMessage, withResult } from "../loop/moves";
import { runUnattended } from "../loop/run-unattended";
import { DENIED } from "../mocks/results";
import { asked, lastReply, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { testFromConversation } from "./from-conversation";
import { runTrial } from "./run-trial";

const tools = [simpleTool("find", ["id"]), simpleTool("drop", ["id"], { sideEffects: true })];
const find = (id) => ["find", { id }];
const drop = (id) => ["drop", { id }];

async function talk(lines, policy, board = asked("Find a", tools)) {
  const effects = testEffects(board, { fetch: scripted(...lines) });
  await runUnattended(effects, policy);
  return effects;
}

async function replay(effects, lines) {
  const board = effects.read();
  const again = testEffects(board, { fetch: scripted(...lines) });
  return { ...(await runTrial(board, testFromConversation(board).value, again)), bodies: again.bodies };
}

test("a saved conversation replays with the very same requests, and fails when the calls differ", async () => {
  const lines = [[find("a")], "Found.", [drop("a"), drop("b")], "Dropped one."];
  const effects = await talk(lines, { answer: "typed by hand" });
  effects.update((board) => sendMessage(board, "Drop both"));
  await runUnattended(effects, {});
  const { id, calls } = lastReply(effects);
  effects.update((board) =>
    changeCall(withResult(board, id, calls[1].id, { result: DENIED }), id, calls[0].id, { approved: true }),
  );
  await runUnattended(effects, { answer: "dropped" });

  expect(await replay(effects, lines)).toMatchObject({ outcome: "passed", bodies: effects.bodies });
  expect((await replay(effects, [[find("a")], "Found.", "I will not."])).outcome).toBe("failed");
});

test("parallel calls may come in any order, and an approval holds for other arguments", async () => {
  const effects = await talk([[find("a"), drop("a")], "Done."], { answer: "ok", approve: true });
  expect((await replay(effects, [[drop("a"), find("a")], "Done."])).outcome).toBe("passed");
  expect(testFromConversation(effects.read()).value.approvals).toEqual([
    { tool: "drop", when: "", allow: true },
  ]);
});

test("a model's slip is not expected of later trials", async () => {
  const effects = await talk([[find(1)], [find("a")], "Done."], { answer: "ok" });
  expect((await replay(effects, [[find("a")], "Done."])).outcome).toBe("passed");
});

test("a fault is saved as a fault", async () => {
  const effects = await talk([[find("a")], "Sorry."], {}, asked("Go", [{ ...tools[0], fault: "huge" }]));
  expect(testFromConversation(effects.read()).value).toMatchObject({
    faults: [{ tool: "find", fault: "huge" }],
    fixtures: [],
  });
});

test.each([[find("a")], [drop("a")]])(
  "a conversation that waits at %j becomes a test of the call",
  async (call) => {
    expect(await replay(await talk([[call]], {}), [[call]])).toMatchObject({ outcome: "passed", rounds: 1 });
  },
);

test.each([
  [newBoard(), "Send a message"],
  [asked("Go", tools), "let the model reply"],
  [
    addTurn(newBoard(), { kind: "raw", id: "r", parent: null, api: "chat", body: "{}" }),
    "plain messages only",
  ],
])("refuses what it could not replay", (board, words) => {
  expect(testFromConversation(board).error).toContain(words);
});
