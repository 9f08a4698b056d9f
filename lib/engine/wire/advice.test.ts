import { expect, test } from "vitest";
import { runUnattended } from "../loop/run-unattended";
import { asked, lastReply, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { scripted } from "../testing/script";
import { blamedTools, remediesFor } from "./advice";
import { bytesOf, CASES, inPieces } from "./testing/replay";

const recorded = (name) => {
  const { reply } = CASES.find((item) => item.name === `${name}.json`);
  return () => inPieces(bytesOf(reply.chunks), reply);
};
const refuses = (message) => () => Response.json({ error: { message } }, { status: 400 });
const settings = { stream: true, outputLimit: 5, temperature: 0, extra: '{"store": true, "seed": 1}' };

/** Each offered remedy's label, and the request that follows it. */
async function remedied(refusal, api = "chat") {
  const board = asked("Go", [simpleTool("a")], { settings, toolChoice: { mode: "named", name: "a" } });
  const effects = testEffects(board, { fetch: scripted(refusal), endpoint: testEndpoint({ api }) });
  await runUnattended(effects, {});
  const requests = {};
  for (const remedy of remediesFor(lastReply(effects).failure, board, effects.endpoint)) {
    const endpoint = { ...effects.endpoint, ...remedy.endpoint };
    const retry = testEffects({ ...board, ...remedy.board }, { fetch: scripted("Done."), endpoint });
    await runUnattended(retry, {});
    requests[remedy.label] = retry.requests[0];
  }
  return requests;
}

test.each([
  ["Send the limit as max_completion_tokens", recorded("chat-reject-max-tokens"), "max_tokens"],
  ["Leave out stream_options", recorded("chat-reject-stream-options"), "stream_options"],
  ["Set tool_choice to auto", recorded("chat-reject-named-tool-choice"), "tool_choice"],
  ["Leave out temperature", refuses("'temperature' does not support 0"), "temperature"],
  ["Leave out store", refuses('Unknown name "store"'), "store"],
])("%s", async (label, refusal, field) => {
  const requests = await remedied(refusal);
  expect(Object.keys(requests)).toEqual([label]);
  expect(requests[label]).not.toHaveProperty(field);
  expect(requests[label].seed).toBe(1);
});

test("a server that names another API gets it", async () => {
  expect(await remedied(recorded("chat-reject-tools-need-responses"))).toMatchObject({
    "Use the Responses API": { input: [{ content: "Go" }] },
    "Set reasoning effort to none": { reasoning_effort: "none" },
  });
  expect(await remedied(recorded("responses-error-404-no-responses"), "responses")).toMatchObject({
    "Use Chat Completions": { messages: [{ content: "Go" }] },
  });
});

test.each(["chat-error-model-404", "chat-error-bad-key-as-400"])("%s has no remedy", async (name) => {
  expect(await remedied(recorded(name))).toEqual({});
});

test.each([
  ["Invalid schema at tools[37].function.parameters", [37]],
  ["tools.2.custom.input_schema: required; tools.2.name too", [2]],
  ["tools[0].function_declarations[4].parameters is wrong", [4]],
  ["Too many tools. 128 are allowed.", []],
])("%s", (message, positions) => {
  expect(blamedTools({ kind: "bad_request", message })).toEqual(positions);
});
