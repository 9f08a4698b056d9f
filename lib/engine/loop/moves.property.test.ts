import fc from "fast-check";
import { expect, test } from "vitest";
import { boardText, openBoard } from "../board/open";
import { callsOf, changeCall, findTurn, newestBelow } from "../board/turns";
import { checkHistory } from "../history/check-history";
import { DENIED } from "../mocks/results";
import { MISBEHAVIOUR_IDS } from "../practice/misbehaviour";
import { practiceFetch } from "../practice/practice-fetch";
import { answering, asked, handledBy, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { requestOf } from "../wire/request";
import { Loop } from "./loop";
import { continueRun, newConversation, rewindTo, runAgain, sendMessage } from "./moves";

const tools = [
  simpleTool("get_weather", ["city"], { ...answering("sunny"), answer: "hand" }),
  simpleTool("count_stock", [], handledBy("(_, state) => (state.n = (state.n ?? 0) + 1)")),
  simpleTool("cancel_order", ["order_id"], { ...answering("done"), sideEffects: true }),
];
const MESSAGES = [
  "Weather in Oslo and Rome?",
  "Cancel order A-1 and count the stock",
  "Count the stock",
  "Hello",
];
const ENDPOINTS = ["chat", "responses"].flatMap((api) => [
  testEndpoint({ api }),
  testEndpoint({ api, provider: "mistral", baseUrl: "http://other.invalid/v1" }),
]);
const pick = (list, n) => list[n % list.length];
const countTokens = async (texts) => texts.map((text) => text.length);

function start() {
  const misbehaviours = [];
  const takeMisbehaviour = () => misbehaviours.pop();
  const effects = testEffects(asked(MESSAGES[0], tools), {
    fetch: practiceFetch({ countTokens, takeMisbehaviour }),
    countTokens,
  });
  const loop = new Loop(effects);
  const onCall = (act) => (n) => {
    const turn = findTurn(effects.read().turns, effects.read().head);
    const call = pick(callsOf(turn), n);
    return call && act(turn, call);
  };
  const mark = (fields) =>
    onCall((turn, call) => effects.update((board) => changeCall(board, turn.id, call.id, fields)));
  const change = (move) => (n) => effects.update((board) => move(board, n));
  const moves = {
    send: change((board, n) => sendMessage(board, pick(MESSAGES, n))),
    runAgain: change(runAgain),
    afresh: change(newConversation),
    continue: change(continueRun),
    rewind: change((board, n) => rewindTo(board, pick(board.turns, n).id)),
    branch: change((board, n) => ({ ...board, head: newestBelow(board.turns, pick(board.turns, n).id) })),
    toggleTool: change((board, n) => ({
      ...board,
      tools: board.tools.map((tool, i) => (i === n % 3 ? { ...tool, enabled: !tool.enabled } : tool)),
    })),
    stepMode: change((board) => ({ ...board, stepMode: !board.stepMode })),
    step: () => loop.step(),
    answer: onCall((turn, call) => loop.answer(turn, call, { result: { source: "hand", text: "ok" } })),
    deny: onCall((turn, call) => loop.answer(turn, call, { result: DENIED })),
    approve: mark({ approved: true }),
    mock: mark({ mocked: true }),
    endpoint: (n) => Object.assign(effects, { endpoint: pick(ENDPOINTS, n) }),
    misbehave: (n) => misbehaviours.push(pick(MISBEHAVIOUR_IDS, n)),
  };
  return { effects, loop, moves };
}

const move = fc.record({
  name: fc.constantFrom("send", "send", ...Object.keys(start().moves)),
  n: fc.nat(99),
  // A user need not wait for the loop.
  ticks: fc.option(fc.nat(40), { freq: 2 }),
});

test("any sequence of moves sends only well-formed requests, which the board can rebuild", () =>
  fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 25, size: "max" }), async (sequence) => {
      const { effects, loop, moves } = start();
      const pending = [loop.advance()];
      for (const { name, n, ticks } of sequence) {
        if (ticks === null) await Promise.all(pending);
        for (let tick = 0; tick < ticks; tick++) await null;
        pending.push(moves[name](n), loop.advance());
      }
      await Promise.all(pending);

      for (const request of effects.requests)
        expect(checkHistory(request).filter(({ severity }) => severity === "error")).toEqual([]);
      const saved = openBoard(JSON.parse(boardText(effects.read()))).value;
      expect(saved).toEqual(effects.read());
      const replies = saved.turns.filter((turn) => turn.kind === "model");
      expect(replies.map((turn) => requestOf(saved, turn).body)).toEqual(effects.bodies);
    }),
    { seed: 20270104, numRuns: 300 },
  ));
