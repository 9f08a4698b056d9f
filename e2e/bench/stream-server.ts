import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { words } from "../support/large-board";
import { callDelta, calls, event, says } from "../support/model-server";

const CHUNKS = 4000;
const APART_MS = 2;
export const LAST_WORD = "Zebra";
export const HANDLER_ROUNDS = 30;

const textChunk = (index) => ({
  content:
    index % 80 === 79 ? ".\n\n" : index % 23 === 11 ? ` **${words(1, index)}**` : ` ${words(1, index)}`,
});
const argumentChunk = (index) => callDelta(0, undefined, ` ${words(12, index).slice(0, 49)}`);

const STREAMS = {
  text: { chunk: textChunk, last: { content: ` ${LAST_WORD}` }, reason: "stop" },
  arguments: {
    first: callDelta(0, "get_order_status", '{"order_id": "'),
    chunk: argumentChunk,
    last: callDelta(0, undefined, '"}'),
    reason: "tool_calls",
  },
};

/** The floor: a bare page that parses the stream and appends its text once a frame, in blocks of 2,000 characters. */
const CONTROL = `<!doctype html><textarea aria-label="Message"></textarea><button>Send</button>
<section aria-label="Transcript" style="height:700px;width:640px;overflow:auto;white-space:pre-wrap"></section><script>
const [box, out] = ["textarea", "section"].map((name) => document.querySelector(name));
document.querySelector("button").onclick = async () => {
  const reply = await fetch("/v1/chat/completions", { method: "POST", body: JSON.stringify({ messages: [{ role: "user", content: box.value }] }) });
  let rest = "", waiting = "";
  for await (const piece of reply.body.pipeThrough(new TextDecoderStream())) {
    const events = (rest + piece).split("\\n\\n");
    rest = events.pop();
    for (const event of events.filter((line) => line.includes("{"))) {
      const { delta } = JSON.parse(event.slice(6)).choices[0];
      if (!waiting) requestAnimationFrame(() => { if (!(out.lastChild?.textContent.length < 2000)) out.append(document.createElement("div")); out.lastChild.append(waiting); waiting = ""; out.scrollTop = out.scrollHeight; });
      waiting += delta.content ?? delta.tool_calls?.[0].function.arguments ?? "";
    }
  }
};</script>`;

/** The last user message names the reply. Any other path goes to `peer`, so that its page streams from here too. */
export async function startStreamServer() {
  const state = { peer: undefined, lastChunkAt: 0, ended: Promise.resolve(), arrivals: [] };
  async function stream({ first, chunk, last, reason }, response) {
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write(event({ role: "assistant", ...first }));
    const started = performance.now();
    for (let index = 0; index < CHUNKS; index++) {
      await pause(Math.max(1, started + index * APART_MS - performance.now()));
      response.write(event(chunk(index)));
    }
    state.lastChunkAt = Date.now();
    response.end(
      `${event(last)}${event({}, reason, { usage: { prompt_tokens: 50_000, completion_tokens: CHUNKS } })}data: [DONE]\n\n`,
    );
  }
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url === "/control")
      return response.writeHead(200, { "content-type": "text/html" }).end(CONTROL);
    if (!request.url.endsWith("/chat/completions"))
      return state.peer ? state.peer(request, body, response) : response.writeHead(404).end();
    state.arrivals.push(performance.now());
    const asked = JSON.parse(body).messages.findLast(({ role }) => role === "user").content;
    const round = state.arrivals.length;
    if (STREAMS[asked]) state.ended = stream(STREAMS[asked], response);
    else if (asked === "rounds" && round <= HANDLER_ROUNDS)
      calls(["estimate_shipping", { weight_kg: round, speed: "express" }])(response);
    else says(LAST_WORD)(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(state, {
    origin,
    gaps: () => state.arrivals.slice(1).map((at, index) => at - state.arrivals[index]),
    url: `${origin}/v1`,
    stop: () => server.close().closeAllConnections(),
  });
}
