import { expect, test } from "vitest";
import { checkHistory } from "../history/check-history";
import { runUnattended } from "../loop/run-unattended";
import { asked, repliesOf, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { scripted } from "../testing/script";
import { readArguments } from "./arguments";
import { bytesOf, CASES, inPieces } from "./testing/replay";

const ANSWER = '{"checked":true}';
const tools = [
  simpleTool("get_order_status", ["order_id"]),
  simpleTool("get_weather", ["city"]),
  simpleTool("get_time"),
];

async function replay({ api, stream, reply }) {
  const effects = testEffects(asked("Hello", tools, { settings: { stream, extra: "" } }), {
    endpoint: testEndpoint({ api }),
    fetch: scripted(() => inPieces(bytesOf(reply.chunks), reply), "Done."),
  });
  const { value } = await runUnattended(effects, { answer: ANSWER });
  return { stop: value.stop, turn: repliesOf(effects)[0], requests: effects.requests };
}

test.each(CASES.filter((item) => item.expect.error))("$name", async (item) => {
  const { stop, turn, requests } = await replay(item);
  expect(stop).toBe("failed");
  expect(turn.failure.kind).toBe(item.expect.error);
  expect(turn.failure.message).toContain(item.expect.messageIncludes ?? "");
  expect(turn.calls.filter((call) => call.result)).toEqual([]);
  expect(requests).toHaveLength(1);
});

test.each(CASES.filter((item) => !item.expect.error))("$name", async (item) => {
  const wanted = item.expect;
  const { stop, turn, requests } = await replay(item);
  expect(stop).toBe("answered");
  expect(turn.calls.map((call) => call.name)).toEqual(wanted.calls.map((call) => call.name));
  for (const [index, { id, invalid, arguments: args }] of wanted.calls.entries()) {
    const call = turn.calls[index];
    if (id) expect(call.serverId).toBe(id);
    expect(call.verdict.kind).toBe(invalid ? "invalid" : "valid");
    if (invalid) expect(JSON.parse(call.result.text)).toHaveProperty("error");
    else expect([readArguments(call.arguments).value.value, call.result.text]).toEqual([args, ANSWER]);
  }
  if ("content" in wanted) expect(turn.text || null).toBe(wanted.content);
  if ("usage" in wanted) expect(turn.usage).toMatchObject({ ...wanted.usage, estimated: !wanted.usage });
  if (wanted.notices) expect(turn.notices.length > 0 ? "some" : "none").toBe(wanted.notices);
  if (wanted.calls.length === 0) return;

  expect(checkHistory(requests[1])).toEqual([]);
  const history = requests[1].messages ?? requests[1].input;
  const assistant = history.find(({ role }) => role === "assistant");
  if (wanted.echo) expect(assistant).toMatchObject(wanted.echo);
  for (const key of wanted.noEcho ?? []) expect(assistant).not.toHaveProperty(key);
  const kinds = (wanted.echoItems ?? []).flatMap(({ type, role }) => type ?? role);
  const echoed = history.filter(({ type, role }) => kinds.includes(type) || kinds.includes(role));
  expect(echoed).toMatchObject(wanted.echoItems ?? []);
});
