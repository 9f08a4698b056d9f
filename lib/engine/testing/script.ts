import type { Fetch } from "../endpoint/endpoint";
import { ENCODERS } from "../practice/encode";

export type ScriptedCall = [name: string, args?: object | string, id?: string];

/** A model's text, its calls, or a function that makes the whole response. */
export type Line =
  string | ScriptedCall[] | ((url: string, init: RequestInit) => Response | Promise<Response>);

/** A server that gives these replies in order, in the API and the form that it is asked for. The last one repeats. */
export function scripted(...lines: Line[]): Fetch {
  let round = 0;
  return async (url, init) => {
    const line = lines[Math.min(round++, lines.length - 1)] ?? "";
    if (typeof line === "function") return line(url, init);
    const calls = (typeof line === "string" ? [] : line).map(([name, args = {}, id], index) => ({
      id: id ?? `call_${round}_${index}`,
      name,
      arguments: typeof args === "string" ? args : JSON.stringify(args),
    }));
    const text = typeof line === "string" ? line : "";
    const input = Math.ceil(String(init.body).length / 4);
    const said = { text, calls, id: `r${round}`, model: "scripted", wasCut: false, input, output: 10 };
    const encoder = ENCODERS[url.endsWith("/responses") ? "responses" : "chat"];
    return JSON.parse(String(init.body)).stream
      ? new Response(encoder.stream(said, true).join(""))
      : Response.json(encoder.whole(said));
  };
}

export const sse = (...events: (object | string)[]): string =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");

/** One Chat Completions chunk. */
export const chunk = (delta: object, finish_reason: string | null = null): object => ({
  object: "chat.completion.chunk",
  choices: [{ index: 0, delta, finish_reason }],
});
