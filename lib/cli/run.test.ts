import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { newBoard, newTool } from "../engine/board/format";
import { answering, handledBy, simpleTool } from "../engine/testing/boards";
import { chunk, scripted, sse } from "../engine/testing/script";
import { answerWith, runCommand, serve, startCommand } from "./testing/run-command";

const weather = simpleTool("get_weather", ["city"]);
const tools = [{ type: "function", function: JSON.parse(weather.source) }];
const request = { model: "own-model", messages: [{ role: "user", content: "Weather in Oslo?" }], tools };
const PRACTICE = ["--provider", "practice"];
const run = (input, flags, given = {}) => runCommand(["run", "input.json", ...flags], { input, ...given });

describe("on the practice model", () => {
  test("a board's draft is sent, the answer goes to standard output and progress to standard error", async () => {
    const board = newBoard({ tools: [{ ...weather, ...answering("mild") }], draft: "Weather in Oslo?" });
    const { code, stdout, stderr } = await run(board, PRACTICE);
    expect([code, stdout]).toEqual([0, "`get_weather` for Oslo returned: mild\n"]);
    expect(stderr).toMatch(
      /^Round 1 {2}\d+ in · \d+ out\n {2}get_weather \{"city":"Oslo"\}\n {4}fixture: mild\nRound 2/,
    );
  });

  test("--json gives each reply of this run", async () => {
    const { stdout } = await run(tools, [
      ...PRACTICE,
      "--prompt",
      "Weather in Oslo?",
      "--answer",
      "mild",
      "--json",
    ]);
    const call = { name: "get_weather", valid: true, arguments: { city: "Oslo" }, result: "mild" };
    expect(JSON.parse(stdout)).toMatchObject({
      stop: "answered",
      turns: [{ content: null, calls: [call], usage: { estimated: false }, notices: [] }, { calls: [] }],
    });
  });

  test("a log that ends at a call goes on from there", async () => {
    const call = {
      id: "c1",
      type: "function",
      function: { name: "get_weather", arguments: '{"city":"Rome"}' },
    };
    const messages = [...request.messages, { role: "assistant", content: null, tool_calls: [call] }];
    const { stdout } = await run({ ...request, messages }, [...PRACTICE, "--answer", "hot", "--json"]);
    expect(JSON.parse(stdout).turns).toMatchObject([{ content: "`get_weather` for Rome returned: hot" }]);
  });

  test.each([
    [[], 1, "--approve lets it run"],
    [["--answer", "x"], 1, "--approve lets it run"],
    [["--approve"], 1, "Give one with --answer"],
    [["--approve", "--answer", ""], 0, "hand: \n"],
  ])("a side effect with %j", async (flags, code, words) => {
    const board = newBoard({ tools: [{ ...weather, sideEffects: true }], draft: "Weather in Oslo?" });
    expect(await run(board, [...PRACTICE, ...flags])).toMatchObject({
      code,
      stderr: expect.stringContaining(words),
    });
  });
});

test.each([
  [request, [], /--provider or --base-url/],
  [request, ["--base-url", "localhost"], /must start with http/],
  [request, [...PRACTICE, "--retries", "x"], /whole number/],
  [request, [...PRACTICE, "--prompt", " "], /--prompt is empty/],
  [tools, PRACTICE, /no message to send. Give one with --prompt/],
  [
    { messages: [...request.messages, { role: "assistant", content: "Mild." }] },
    PRACTICE,
    /Go on with --prompt/,
  ],
  ['{"messages": [', PRACTICE, /input.json.*1/],
  [newBoard({ tools: [newTool('{"name": "half"')], draft: "Hi" }), PRACTICE, /half is broken/],
])("unusable input %# gets a message and status 2", async (input, flags, message) => {
  const { code, stdout, stderr } = await run(input, flags);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/\n\s+at /);
});

describe("on a server", () => {
  const responsesRequest = { model: "own-model", input: "Hi", temperature: 0.5 };
  test.each([
    [[], "/v1/responses", "own-model"],
    [["--api", "chat", "--model", "other"], "/v1/chat/completions", "other"],
  ])("a request keeps its API, model and settings, but for %j", async (flags, path, model) => {
    const { url, received } = await serve(answerWith(scripted("Done.")));
    await run(responsesRequest, ["--base-url", url, ...flags]);
    expect(received[0].path).toBe(path);
    expect(JSON.parse(received[0].body)).toMatchObject({ model, temperature: 0.5 });
  });

  test.each([[[]], [["--provider", "openai"]]])(
    "no OPENAI_ variable reaches a --base-url, with %j",
    async (flags) => {
      const [target, other] = [
        await serve(answerWith(scripted("Done."))),
        await serve((_, reply) => reply.end()),
      ];
      const names = ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"];
      const env = {
        ...Object.fromEntries(names.map((name) => [`OPENAI_${name}`, "private-value"])),
        OPENAI_CUSTOM_HEADERS: "x-mine: private-value",
        OPENAI_BASE_URL: other.url,
        OPENAI_LOG: "debug",
      };
      const { stdout } = await run(request, ["--base-url", target.url, ...flags], { env });
      expect([stdout, other.received]).toEqual(["Done.\n", []]);
      expect(JSON.stringify(target.received)).not.toMatch(/private-value|authorization|stainless/i);
    },
  );

  test("the key comes from .env.local, and is redacted where the server echoes it", async () => {
    const { url, received } = await serve(({ headers }, reply) =>
      reply.writeHead(401).end(`Bad ${headers.authorization}`),
    );
    const ran = await run(request, ["--base-url", url, "--json"], {
      envFile: "CALLBOARD_API_KEY=key-0123456789\n",
    });
    expect(received.map(({ headers }) => headers.authorization)).toEqual(["Bearer key-0123456789"]);
    expect(JSON.parse(ran.stdout)).toEqual({
      stop: "failed",
      turns: [],
      error: { kind: "auth", status: 401, message: "Bad Bearer [redacted]" },
    });
    expect([ran.code, ran.stderr.includes("0123456789")]).toEqual([1, false]);
  });

  test("a redirect is not followed", async () => {
    const other = await serve((_, reply) => reply.end());
    const { url } = await serve((_, reply) => reply.writeHead(307, { location: other.url }).end());
    expect((await run(request, ["--base-url", url])).stderr).toContain("Redirects are not followed");
    expect(other.received).toEqual([]);
  });

  test("a passing failure is tried twice more", async () => {
    const { url, received } = await serve((_, reply) =>
      reply.writeHead(429, { "retry-after": "0" }).end("Slow down"),
    );
    const { stderr } = await run(request, ["--base-url", url]);
    expect([received.length, stderr.match(/Retrying in 0 s/g).length]).toEqual([3, 2]);
  });

  test("a model's text cannot drive the terminal", async () => {
    const { url } = await serve(answerWith(scripted("\u001b[2Jgone")));
    expect((await run(request, ["--base-url", url])).stdout).toBe("\\u001b[2Jgone\n");
  });

  test("Ctrl+C closes the connection and prints what there is", async () => {
    const closed = [];
    const { url } = await serve(async (_, reply) => {
      closed.push(once(reply, "close"));
      reply.write(sse(chunk({ content: "So far" })));
      // More than a socket holds, so once it is written the text before it has been read.
      reply.write(`: ${"x".repeat(2 ** 10)}\n\n`.repeat(24_000), () => command.interrupt());
    });
    const command = startCommand(["run", "input.json", "--base-url", url, "--json"], { input: request });
    const { code, stdout } = await command.ended;
    expect(JSON.parse(stdout)).toMatchObject({ stop: "cancelled", turns: [{ content: "So far" }] });
    expect([code, (await Promise.all(closed)).length]).toEqual([1, 1]);
  });
});

describe("the sandbox's thread", () => {
  async function callsOf(tool, args = {}) {
    const { url } = await serve(answerWith(scripted([["a", args], ["b"]], "Done.")));
    const board = newBoard({ tools: [tool, simpleTool("b", [], handledBy("() => 'alive'"))], draft: "Go" });
    return JSON.parse((await run(board, ["--base-url", url, "--json"])).stdout).turns[0].calls;
  }

  test.each([
    ["() => { for (;;); }", "handler_timeout"],
    ["async () => { for (;;) await null; }", "handler_timeout"],
    ["() => { for (;;) try { for (;;); } catch {} }", "handler_timeout"],
    ["() => /(a+)+$/.test('a'.repeat(60) + '!')", "handler_timeout"],
    ["() => { const s = 'a'.repeat(1e7); for (;;) s.indexOf('b'); }", "handler_timeout"],
    ["() => { const all = []; for (;;) all.push(new Uint8Array(1e6)); }", "handler_out_of_memory"],
    ["() => { const all = []; for (;;) all.push('x'.repeat(1e5) + all.length); }", "handler_out_of_memory"],
    ["() => { let s = 'x'; for (;;) s += s; }", "handler_out_of_memory"],
    ["() => { let list = null; for (;;) list = { list }; }", "handler_out_of_memory"],
    ["() => { throw null; }", "handler_error"],
    ["() => { throw ''; }", "handler_error"],
    ["() => JSON.parse('['.repeat(1e5))", "handler_error"],
  ])("outlives %s", async (source, error) => {
    const [first, second] = await callsOf(simpleTool("a", [], handledBy(source)));
    expect([JSON.parse(first.result).error, second.result]).toEqual([error, "alive"]);
  });

  test("keeps UTC, whatever the machine's time zone", async () => {
    const source = "() => [new Date().getHours(), new Date(2027, 0, 1), new Date('2027-01-01T09:00')]";
    const board = newBoard({ tools: [{ ...weather, ...handledBy(source) }], draft: "Weather in Oslo?" });
    const { stdout } = await run(board, [...PRACTICE, "--json"], { env: { TZ: "Asia/Tokyo" } });
    expect(JSON.parse(stdout).turns[0].calls[0].result).toBe(
      '[12,"2027-01-01T00:00:00.000Z","2027-01-01T09:00:00.000Z"]',
    );
  });

  test("outlives a catastrophic pattern, whose call is left unchecked", async () => {
    const tool = newTool(
      { name: "a", parameters: { properties: { x: { pattern: "^(a+)+$" } } } },
      answering("x"),
    );
    expect(await callsOf(tool, { x: `${"a".repeat(60)}!` })).toMatchObject([
      { result: null, unchecked: expect.stringContaining("took too long") },
      { result: "alive" },
    ]);
  });
});
