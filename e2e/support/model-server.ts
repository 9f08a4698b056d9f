import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const event = (delta, finish_reason = null, more = {}) =>
  `data: ${JSON.stringify({ model: "served-model", choices: [{ index: 0, delta, finish_reason }], ...more })}\n\n`;

const USAGE = { prompt_tokens: 212, completion_tokens: 18 };

const streamed = (events) => (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);

export const says = (content, usage = USAGE, more = {}) =>
  streamed([event({ content, ...more }), event({}, "stop", { usage })]);

export const callDelta = (index, name, args) => ({
  tool_calls: [
    {
      index,
      id: name && `call_${index}`,
      function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    },
  ],
});

/** Each call is a name and its arguments. */
export const calls = (...made) =>
  streamed([
    ...made.map(([name, args], index) => event(callDelta(index, name, args))),
    event({}, "tool_calls", { usage: USAGE }),
  ]);

export const fails =
  (status, error, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ error }));

/** A reply that the test writes piece by piece. */
export function openReply() {
  const reply = (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    response.on("close", () => Object.assign(reply, { isClosed: true }));
    opened(response);
  };
  let opened = (_) => {};
  const response = new Promise((resolve) => {
    opened = resolve;
  });
  return Object.assign(reply, {
    isClosed: false,
    write: async (...delta) => (await response).write(event(...delta)),
    end: async () => (await response).end(),
  });
}

/** A Chat Completions server on loopback that gives the queued replies in order, and then "Done." */
export async function startModelServer({ cors = false } = {}) {
  const model = { requests: [], queue: [], models: [{ id: "small" }, { id: "large" }] };
  const server = createServer(async (request, response) => {
    if (cors)
      for (const name of ["origin", "headers"])
        response.setHeader(`access-control-allow-${name}`, name === "origin" ? "*" : "authorization, *");
    if (request.method === "OPTIONS") return response.end();
    const body = await text(request);
    if (request.method === "GET") return response.end(JSON.stringify({ data: model.models }));
    model.requests.push({ path: request.url, headers: request.headers, text: body, body: JSON.parse(body) });
    (model.queue.shift() ?? says("Done."))(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    reply: (...replies) => model.queue.push(...replies),
    /** The results in the last request. */
    results: () => model.requests.at(-1).body.messages.filter(({ role }) => role === "tool"),
    stop: () => server.close().closeAllConnections(),
  });
}
