import fc from "fast-check";
import { expect, test } from "vitest";
import { boardText, openBoard } from "../board/open";
import { checkHistory } from "../history/check-history";
import { sendMessage } from "../loop/moves";
import { runUnattended } from "../loop/run-unattended";
import { asked, simpleTool } from "../testing/boards";
import { testEffects, testEndpoint } from "../testing/effects";
import { chunk, scripted, sse } from "../testing/script";
import { bytesOf, CASES, inPieces, read } from "./testing/replay";

const seed = 20270104;
const split = (bytes, cuts) => [0, ...cuts].map((from, index) => bytes.subarray(from, cuts[index]));

test.each(CASES)("$name is the same turn wherever it is split", async ({ api, stream, reply }) => {
  const bytes = Buffer.concat(bytesOf(reply.chunks));
  const readSplit = (cuts) => read(api, inPieces(split(bytes, cuts), reply), stream);
  const whole = await readSplit([]);
  expect(await readSplit([...bytes.keys()])).toEqual(whole);
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(bytes.length), { minLength: 1, maxLength: 6 }), async (cuts) => {
      expect(await readSplit(cuts.sort((a, b) => a - b))).toEqual(whole);
    }),
    { seed, numRuns: 10 },
  );
});

test.each(["\n", "\r\n", "\r"])(
  "characters survive a split at every byte, with %j line ends",
  async (end) => {
    const text = "naïve 東京 🌧️";
    const events = sse(chunk({ content: text }), chunk({}, "stop"), "[DONE]");
    const bytes = Buffer.from(`\uFEFF${events.replaceAll("\n", end)}`);
    for (const cut of bytes.keys()) {
      const { reply, failure } = await read("chat", inPieces(split(bytes, [cut])));
      expect([reply.text, reply.notices, failure]).toEqual([text, [], undefined]);
    }
  },
);

/** Whatever a server sends, the run ends, the board can be saved, and the conversation can go on. */
async function survives(api, body, status = 200) {
  const effects = testEffects(asked("Hello", [simpleTool("get_weather", ["city"]), simpleTool("get_time")]), {
    endpoint: testEndpoint({ api }),
    fetch: scripted(() => new Response(body, { status }), "Done."),
  });
  await runUnattended(effects, { answer: "ok" });
  effects.update((board) => sendMessage(board, "Go on"));
  expect((await runUnattended(effects, {})).value.stop).toBe("answered");
  expect(openBoard(JSON.parse(boardText(effects.read()))).error).toBeUndefined();
  expect(checkHistory(effects.requests.at(-1)).filter(({ severity }) => severity === "error")).toEqual([]);
}

test("arbitrary bytes, under any status", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom("chat", "responses"),
      fc.oneof(
        fc.uint8Array(),
        fc.json(),
        fc.array(fc.oneof(fc.json(), fc.string())).map((all) => sse(...all)),
      ),
      fc.constantFrom(200, 200, 302, 400, 429, 500),
      survives,
    ),
    { seed, numRuns: 400 },
  ));

const JSON_FIELD = /"\w+":\s*("(?:[^"\\]|\\.)*"|\d+|null)/g;
const oddValue = fc.oneof(
  fc.json({ maxDepth: 2 }),
  fc.constantFrom("null", '""', "[]", "{}", "-1", "1e999", "99999999999999999999", '"__proto__"', "[null]"),
  fc.constantFrom('"function_call"', '"function_call_output"', '"message"', '"reasoning"', '"tool"'),
);
const mutation = fc.record({
  kind: fc.constantFrom("value", "value", "drop", "repeat", "swap", "cut"),
  at: fc.nat(),
  other: fc.nat(),
  value: oddValue,
});

function mutate(text, { kind, at, other, value }) {
  if (kind === "cut") return text.slice(0, at % (text.length + 1));
  if (kind === "value") {
    const fields = [...text.matchAll(JSON_FIELD)];
    const field = fields[at % fields.length];
    if (!field) return text;
    const end = field.index + field[0].length;
    return text.slice(0, end - field[1].length) + value + text.slice(end);
  }
  const events = text.split(/(?<=\n\n)/);
  const [moved] = kind === "repeat" ? [events[at % events.length]] : events.splice(at % events.length, 1);
  if (kind !== "drop") events.splice(other % (events.length + 1), 0, moved);
  return events.join("");
}

test("real replies with fields changed and events lost, repeated or reordered", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...CASES.keys()),
      fc.array(mutation, { minLength: 1, maxLength: 5 }),
      (index, mutations) => {
        const { api, reply } = CASES[index];
        return survives(api, mutations.reduce(mutate, bytesOf(reply.chunks).join("")), reply.status);
      },
    ),
    { seed, numRuns: 1500 },
  ));
