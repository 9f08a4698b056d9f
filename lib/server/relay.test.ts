import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { readServerConfig } from "../engine/endpoint/server-config";
import { pageConfig } from "./page-config";
import { withoutKey } from "./redact-stream";
import { createRelay } from "./relay";

const KEY = "sk-operator-0123456789";
const TOKEN = "the-access-token";
const LOCAL = { CALLBOARD_LOCAL_LAUNCH: "launch", CALLBOARD_ACCESS_TOKEN: TOKEN };

async function upstream(answer = (response, _request) => response.end("{}")) {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({
      url: request.url,
      method: request.method,
      headers: request.headers,
      body: await text(request),
    });
    answer(response, request);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, url: `http://127.0.0.1:${server.address().port}/v1` };
}

const lending = (url) => ({
  CALLBOARD_BASE_URL: url,
  CALLBOARD_API_KEY: KEY,
  CALLBOARD_MODEL: "small",
  CALLBOARD_ACCESS_TOKEN: TOKEN,
});

const fromPage = (url, headers = {}, body = { model: "small" }) =>
  new Request("http://localhost/api", {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
    headers: {
      host: "localhost:4747",
      origin: "http://localhost:4747",
      "x-callboard-base-url": url,
      "x-callboard-token": TOKEN,
      ...headers,
    },
  });

const CHAT = "/chat/completions";

describe("in local mode", () => {
  it("passes the body and the page's own key, and nothing of the browser's", async () => {
    const { url, seen } = await upstream((response) =>
      response
        .writeHead(429, { "set-cookie": "a=b", "retry-after": "7", "content-type": "text/html" })
        .end("<b>"),
    );
    const request = fromPage(
      url,
      { cookie: "private", "x-callboard-headers": "authorization=Bearer+mine" },
      '{ "n": 12345678901234567890 }',
    );
    const response = await createRelay(LOCAL)(request, CHAT);
    expect(seen).toMatchObject([
      { url: `/v1${CHAT}`, body: '{ "n": 12345678901234567890 }', headers: { authorization: "Bearer mine" } },
    ]);
    expect(JSON.stringify(seen)).not.toMatch(/private|callboard|access-token/);
    expect([response.status, Object.fromEntries(response.headers)]).toEqual([
      429,
      {
        "cache-control": "no-store, no-transform",
        "content-type": "text/plain; charset=utf-8",
        "retry-after": "7",
      },
    ]);
  });

  it.each([
    ["another site", { origin: "http://other.test" }],
    ["another port", { origin: "http://localhost:3000" }],
    ["an opaque origin", { origin: "null" }],
    ["no origin", { origin: "" }],
    [
      "a rebound name",
      { host: "other.test:4747", origin: "http://other.test:4747", "x-forwarded-host": "localhost" },
    ],
  ])("refuses %s", async (_, headers) => {
    const { url, seen } = await upstream();
    expect((await createRelay(LOCAL)(fromPage(url, headers), CHAT)).status).toBe(403);
    expect(pageConfig(fromPage(url, headers), LOCAL).status).toBe(403);
    expect(seen).toEqual([]);
  });

  it("passes only the three paths", async () => {
    const { url, seen } = await upstream();
    const relay = createRelay(LOCAL);
    for (const path of ["/files", "/models/../files", "/responses/r1"])
      expect((await relay(fromPage(url), path)).status).toBe(404);
    for (const base of [`${url}/files?`, `${url}/files#`, `${url}/files?a=`, "file:///tmp"])
      expect((await relay(fromPage(base), "/models")).status).toBe(400);
    for (const path of ["/models", "/responses"]) await relay(fromPage(url), path);
    expect(seen.map((request) => `${request.method} ${request.url}`)).toEqual([
      "GET /v1/models",
      "POST /v1/responses",
    ]);
  });

  it("does not follow a redirect", async () => {
    const elsewhere = await upstream();
    const { url } = await upstream((response) => response.writeHead(307, { location: elsewhere.url }).end());
    const response = await createRelay(LOCAL)(fromPage(url), CHAT);
    expect(await response.text()).toContain(`redirected to ${elsewhere.url}`);
    expect(elsewhere.seen).toEqual([]);
  });

  it("gives an environment's key only to its own URL, and only for the token", async () => {
    const [own, other] = [await upstream(), await upstream()];
    const relay = createRelay({ ...LOCAL, ...lending(own.url), OPENAI_API_KEY: "sk-openai-0123456789" });
    for (const token of ["", "wrong"])
      expect((await relay(fromPage(own.url, { "x-callboard-token": token }), CHAT)).status).toBe(401);
    for (const url of [other.url, `${own.url}/beside`, own.url]) await relay(fromPage(url), CHAT);
    expect([...other.seen, ...own.seen].map(({ headers }) => headers.authorization)).toEqual([
      undefined,
      undefined,
      `Bearer ${KEY}`,
    ]);
  });

  it("refuses a body past the limit", async () => {
    const { url, seen } = await upstream();
    expect((await createRelay(LOCAL)(fromPage(url, {}, " ".repeat(2 ** 25 + 1)), CHAT)).status).toBe(413);
    expect(seen).toEqual([]);
  });
});

describe("hosted", () => {
  it("relays nothing by default, whatever keys the environment holds", async () => {
    const { url, seen } = await upstream();
    const env = { OPENAI_API_KEY: KEY, CALLBOARD_API_KEY: KEY };
    expect((await createRelay(env)(fromPage(url), CHAT)).status).toBe(403);
    expect(await pageConfig(fromPage(url), env).json()).toEqual({ mode: "hosted", launch: "", lent: [] });
    expect(seen).toEqual([]);
  });

  it("serves only the operator's endpoint, only for the token, and without the caller's headers", async () => {
    const [own, other] = [await upstream(), await upstream()];
    const relay = createRelay(lending(own.url));
    expect((await relay(fromPage(other.url), CHAT)).status).toBe(403);
    expect((await relay(fromPage(own.url, { "x-callboard-token": "guess" }), CHAT)).status).toBe(401);
    await relay(fromPage(own.url, { "x-callboard-headers": "authorization=x&openai-project=other" }), CHAT);
    expect(other.seen).toEqual([]);
    expect(own.seen.map(({ headers }) => [headers.authorization, headers["openai-project"]])).toEqual([
      [`Bearer ${KEY}`, undefined],
    ]);
  });

  it("keeps the key from the page, also when the server echoes it", async () => {
    const { url } = await upstream((response, request) =>
      response.end(`Bad ${request.headers.authorization}`),
    );
    expect(await (await createRelay(lending(url))(fromPage(url), CHAT)).text()).toBe("Bad Bearer [redacted]");
    expect(await pageConfig(fromPage(url), lending(url)).text()).not.toContain(KEY);
    expect(await pageConfig(fromPage(url, { "x-callboard-token": "" }), lending(url)).text()).not.toContain(
      url,
    );
  });

  it.each([
    ["model", { model: "large" }],
    ["n", { model: "small", n: 100 }],
    ["previous_response_id", { model: "small", previous_response_id: "r1" }],
    ["tools", { model: "small", tools: [{ type: "web_search" }] }],
  ])("refuses a request's %s", async (param, body) => {
    const { url, seen } = await upstream();
    expect(await (await createRelay(lending(url))(fromPage(url, {}, body), CHAT)).json()).toMatchObject({
      error: { param },
    });
    expect(seen).toEqual([]);
  });

  it("caps the output under any of its names, and lists only the allowed models", async () => {
    const { url, seen } = await upstream();
    const relay = createRelay({
      ...lending(url),
      CALLBOARD_MAX_OUTPUT_TOKENS: "100",
      CALLBOARD_ALLOWED_MODELS: "tiny, small",
    });
    for (const limit of [{}, { max_completion_tokens: 9000 }, { max_tokens: -1 }, { max_tokens: 5 }])
      await relay(fromPage(url, {}, { model: "tiny", ...limit }), CHAT);
    await relay(fromPage(url, {}, '{"model": "large", "model": "tiny", "store": true}'), "/responses");
    expect(seen.map(({ body }) => body)).toEqual([
      ...[100, 100, 100, 5].map((limit) => `{"model":"tiny","max_tokens":${limit}}`),
      '{"model":"tiny","store":false,"max_output_tokens":100}',
    ]);
    expect(await (await relay(fromPage(url), "/models")).json()).toEqual({
      data: [{ id: "small" }, { id: "tiny" }],
    });
  });

  it("holds the budget against requests that come together", async () => {
    const { url, seen } = await upstream();
    const relay = createRelay({ ...lending(url), CALLBOARD_REQUEST_BUDGET: "3" });
    const responses = await Promise.all(Array.from({ length: 8 }, () => relay(fromPage(url), CHAT)));
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429, 429, 429, 429]);
    expect(seen).toHaveLength(3);
  });

  it.each([
    ["CALLBOARD_ACCESS_TOKEN", ""],
    ["CALLBOARD_ACCESS_TOKEN", "short"],
    ["CALLBOARD_MODEL", ""],
    ["CALLBOARD_REQUEST_BUDGET", "1,000"],
    ["CALLBOARD_MAX_OUTPUT_TOKENS", "0"],
  ])('lends nothing with %s="%s"', (name, value) => {
    expect(readServerConfig({ ...lending("http://127.0.0.1:1/v1"), [name]: value }).error).toContain(name);
  });
});

it("redacts a key wherever the stream is split", async () => {
  const bytes = new TextEncoder().encode(`é sk-${KEY}${KEY} sk-oper`);
  const property = fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
    const edges = [0, ...cuts.toSorted((a, b) => a - b), bytes.length];
    const body = ReadableStream.from(edges.slice(1).map((end, index) => bytes.slice(edges[index], end)));
    expect(await new Response(withoutKey(body, KEY)).text()).toBe("é sk-[redacted][redacted] sk-oper");
  });
  await fc.assert(property, { seed: 1 });
});
