import { expect, it } from "vitest";
import { writeRequest } from "../board/rewind";
import { changeTurn } from "../board/turns";
import { newEndpoint } from "../endpoint/endpoint";
import { sendMessage } from "../loop/moves";
import { runUnattended } from "../loop/run-unattended";
import { answering, asked, repliesOf, simpleTool } from "../testing/boards";
import { testEffects } from "../testing/effects";
import { costOf, formatCost } from "./cost";
import { countLazily } from "./count-lazily";
import { totalOf } from "./estimate";
import { ledgerOf } from "./ledger";

const PRACTICE = newEndpoint("practice");
const ledger = (board) => ledgerOf(board, PRACTICE, countLazily);

async function conversation() {
  const tool = simpleTool("get_weather", ["city"], answering("Snow, and then more snow. ".repeat(200)));
  const effects = testEffects(asked("What is the weather in Oslo?", [tool], { system: "Be brief." }));
  await runUnattended(effects, {});
  return effects;
}

it("adds up turn by turn to what the whole request counts", async () => {
  const effects = await conversation();
  effects.update((board) => sendMessage(board, "Thanks"));
  const { next, requests, timesSent } = await ledger(effects.read());
  await runUnattended(effects, {});
  const replies = repliesOf(effects);
  expect([...requests, next].map(({ parts }) => totalOf(parts))).toEqual(
    replies.map(({ usage }) => usage.input),
  );
  expect(requests.map(({ parts }) => parts.results > 1000)).toEqual([false, true]);
  expect(timesSent.get(replies[0].id)).toBe(1);
});

it("follows a server that counts differently, unless it truncated the prompt", async () => {
  const effects = await conversation();
  const plain = await ledger(effects.read());
  const reporting = (count, notices = []) =>
    repliesOf(effects).reduce(
      (board, { id, usage }) =>
        changeTurn(board, id, () => ({ usage: { ...usage, input: count(usage.input) }, notices })),
      effects.read(),
    );
  expect((await ledger(reporting((input) => input + 500))).next.total).toBe(plain.next.total + 500);
  expect((await ledger(reporting((input) => input * 2))).next.total).toBe(plain.next.total * 2);
  const truncated = await ledger(reporting(() => 10, [{ code: "prompt_truncated", message: "" }]));
  expect(truncated.next.total).toBe(plain.next.total);
  expect(truncated.requests[1]).toEqual({ ...plain.requests[1], estimated: true });
});

it("counts an edited request as it stands", async () => {
  const board = writeRequest(
    (await conversation()).read(),
    "chat",
    '{"messages": [{"role": "user", "content": "Hi"}]}',
  );
  expect((await ledger(board)).next.parts).toEqual({ tools: 0, system: 0, messages: 8, results: 0 });
});

it("knows a cost only from the server's report or its listed price", () => {
  const turn = { sent: { server: "s", model: "m" }, usage: { input: 1000, cached: 400, output: 10 } };
  const price = { server: "s", model: "m", input: 0.001, cached: 0.0005, output: 0.1 };
  expect(formatCost(costOf(turn, [price]))).toBe("~$1.80");
  expect(costOf(turn, [{ ...price, server: "other" }])).toBeUndefined();
  expect(formatCost(costOf({ ...turn, usage: { ...turn.usage, cost: 0.000123 } }, [price]))).toBe("$0.00012");
});
