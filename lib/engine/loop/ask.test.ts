import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { newBoard } from "../board/format";
import { boardText } from "../board/open";
import { MAX_BYTES } from "../limits";
import { answering, asked, lastReply, repliesOf, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { chunk, scripted, sse } from "../testing/script";
import { requestOf } from "../wire/request";
import { sendMessage } from "./moves";
import { runUnattended } from "./run-unattended";

// A fake clock would run on while this loads.
beforeAll(() => import("../wire/transport"));
afterEach(() => vi.useRealTimers());

const countTokens = async (texts) => texts.map((text) => text.length);
const refuse =
  (status, error = {}, headers = {}) =>
  () =>
    Response.json({ error: { message: "No.", ...error } }, { status, headers });
const start = (lines, options = {}) =>
  testEffects(asked("Go", [simpleTool("a", [], answering("x"))]), {
    fetch: scripted(...lines),
    countTokens,
    ...options,
  });

/** Sends this much, then stays open until the request is aborted. */
const hangsAfter =
  (text) =>
  (_, { signal }) =>
    new Response(
      new ReadableStream({
        start(controller) {
          controller.enqueue(Buffer.from(text));
          signal.addEventListener("abort", () => controller.error(signal.reason));
        },
      }),
    );

describe("retries", () => {
  async function waitsFor(...lines) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], now: 0 });
    const waits = [];
    const onActivity = ({ request }) => {
      if (!request?.retry) return;
      waits.push(request.retry.at - Date.now());
      queueMicrotask(() => vi.advanceTimersByTime(waits.at(-1)));
    };
    const effects = start(lines, { retries: 2, onActivity });
    await runUnattended(effects, {});
    expect(effects.requests).toHaveLength(waits.length + 1);
    return { waits, turns: repliesOf(effects) };
  }

  test.each([
    ["a server error backs off", refuse(503), [1000, 2000]],
    ["no connection backs off", () => Promise.reject(new TypeError("fetch failed")), [1000, 2000]],
    ["Retry-After in seconds", refuse(429, {}, { "retry-after": "7" }), [7000, 7000]],
    ["Retry-After as a date", refuse(429, {}, { "retry-after": new Date(5000).toUTCString() }), [5000, 0]],
    ["retry-after-ms", refuse(429, {}, { "retry-after-ms": "250", "retry-after": "1" }), [250, 250]],
    ["Gemini's retryDelay", refuse(429, { details: [{ retryDelay: "12s" }] }), [12_000, 12_000]],
    ["not a wait of an hour", refuse(429, {}, { "retry-after": "3600" }), []],
    ["not a bad key", refuse(401), []],
    ["not a bad request", refuse(400), []],
    ["not an exhausted quota", refuse(429, { code: "insufficient_quota" }), []],
    [
      "not a reply that began",
      () => new Response(sse(chunk({ content: "Hi" }), { error: { code: 500 } })),
      [],
    ],
  ])("%s", async (_, line, expected) => {
    const { waits, turns } = await waitsFor(line);
    expect(waits).toEqual(expected);
    expect(turns).toMatchObject([{ failure: {} }]);
  });

  test("a retry that succeeds is one turn, which says so", async () => {
    const { turns } = await waitsFor(refuse(429), "Done.");
    const notices = [{ code: "retried", message: "Retried once (rate limited): No." }];
    expect(turns).toMatchObject([{ text: "Done.", failure: undefined, notices }]);
  });

  test("Stop ends the wait", async () => {
    const stop = new AbortController();
    const onActivity = ({ request }) => request?.retry && stop.abort();
    const effects = start([refuse(429, {}, { "retry-after": "59" })], {
      retries: 2,
      signal: stop.signal,
      onActivity,
    });
    expect((await runUnattended(effects, {})).value.stop).toBe("cancelled");
    expect(effects.requests).toHaveLength(1);
  });
});

describe("Stop", () => {
  const call = { index: 0, id: "c", function: { name: "a", arguments: "{}" } };
  const item = { type: "function_call", call_id: "c", name: "a", arguments: "{}" };
  test.each([
    ["chat", sse(chunk({ tool_calls: [call] }))],
    ["responses", sse({ type: "response.output_item.done", output_index: 0, item })],
  ])("on %s keeps a call that arrived, and neither runs it nor sends it back", async (api, text) => {
    const stop = new AbortController();
    const effects = start([hangsAfter(text), "Done."], {
      endpoint: testEndpoint({ api }),
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    await runUnattended(effects, {});
    expect(lastReply(effects)).toMatchObject({ failure: { kind: "cancelled" }, calls: [{ name: "a" }] });
    effects.signal = new AbortController().signal;
    effects.update((board) => sendMessage(board, "Next"));
    await runUnattended(effects, {});
    const { messages, input } = effects.requests[1];
    expect((messages ?? input).map(({ content }) => content)).toEqual(["Go", "Next"]);
  });
});

test("silence is a timeout, which keeps the text and is not retried", async () => {
  const endpoint = testEndpoint({ silenceMinutes: 0.005 });
  const effects = start([hangsAfter(sse(chunk({ content: "So" })))], { endpoint, retries: 2 });
  await runUnattended(effects, {});
  expect(repliesOf(effects)).toMatchObject([{ text: "So", failure: { kind: "timeout" } }]);
});

test("a board saved during a request holds an interrupted turn, which is not sent again", async () => {
  let saved = newBoard();
  const effects = start([
    () => {
      saved = effects.read();
      return new Response("");
    },
  ]);
  await runUnattended(effects, {});
  const reloaded = testEffects(saved);
  expect((await runUnattended(reloaded, {})).value.stop).toBe("failed");
  expect([lastReply(reloaded).failure.kind, reloaded.requests]).toEqual(["interrupted", []]);
});

test("an endless reply and an oversized request are refused at the limit", async () => {
  const comment = Buffer.from(`: ${"x".repeat(2 ** 20)}\n\n`);
  const effects = start([
    () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(comment) })),
  ]);
  await runUnattended(effects, {});
  expect(lastReply(effects).failure.message).toBe("The reply is larger than the limit of 32 MB.");
  effects.update((board) => sendMessage(board, "x".repeat(MAX_BYTES)));
  await runUnattended(effects, {});
  expect([lastReply(effects).failure.kind, effects.requests.length]).toEqual(["context_length", 1]);
});

describe("a secret that the server echoes", () => {
  const key = "sk-test/0123456789";
  const token = "gateway-9876543210";
  test.each([
    ["in an error", refuse(401, { message: `Bad key ${key}, ${token}` })],
    ["in a page", () => new Response(`<p>${"x".repeat(3989)} ${key}</p>`, { status: 502 })],
    ["in a thrown error", () => Promise.reject(new Error(`Bad header ${key}`))],
    ["in text", () => new Response(sse(chunk({ content: `It is ${key}` }, "stop")))],
    ["with its slash escaped", () => new Response(sse(chunk({ content: key }, "stop")).replace("/", "\\/"))],
    ["in pieces of arguments", [["a", { key }]]],
  ])("%s is kept nowhere", async (_, line) => {
    const seen = [];
    const effects = start([line, "Done."], {
      endpoint: testEndpoint({ key, headers: { "x-gateway": `Bearer ${token}` } }),
      onProgress: (draft) => void seen.push(draft()),
      onEvents: (_, events) => seen.push(events),
    });
    await runUnattended(effects, {});
    const kept = boardText(effects.read()) + JSON.stringify(seen);
    expect(kept).toContain("[redact");
    expect(kept).not.toMatch(/sk-test|01234567|9876543210/);
  });
});

test("tools and prompts are stored once, and each request is rebuilt as it was sent", async () => {
  const effects = start(["Done."]);
  const sizes = [];
  for (const system of ["Be brief.", "Be brief.", "Be kind.", "Be brief."]) {
    effects.update((board) => sendMessage({ ...board, system }, "Hi"));
    await runUnattended(effects, {});
    sizes.push(effects.read().snapshots.length);
  }
  expect(sizes).toEqual([5, 5, 6, 6]);
  const edited = { ...effects.read(), tools: [], system: "" };
  expect(repliesOf(effects).map((turn) => requestOf(edited, turn).body)).toEqual(effects.bodies);
});
