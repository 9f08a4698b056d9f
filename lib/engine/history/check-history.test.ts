import fc from "fast-check";
import { expect, test } from "vitest";
import type { JsonObject } from "../json/value";
import { checkHistory } from "./check-history";
import { repairHistory } from "./repair-history";

/** A history in short: `u` a user's message, `t` a model's text, `a+b` a turn with calls, `=a` a result. */
function bodyOf(api: string, steps: string[]): JsonObject {
  const isChat = api === "chat";
  const items = steps.flatMap((step, index): JsonObject[] => {
    if (step === "u" || step === "t")
      return [{ role: step === "u" ? "user" : "assistant", content: `said ${index}` }];
    // A trailing ! stands for a value that should have been a string.
    const payload = step.endsWith("!") ? { a: 1 } : "{}";
    const ids = step.replace(/^=|!$/g, "").split("+");
    if (step.startsWith("="))
      return [
        isChat
          ? { role: "tool", tool_call_id: ids[0], content: payload }
          : { type: "function_call_output", call_id: ids[0], output: payload },
      ];
    const fn = { name: "f", arguments: payload };
    return isChat
      ? [{ role: "assistant", tool_calls: ids.map((id) => ({ id, type: "function", function: fn })) }]
      : ids.map((id) => ({ type: "function_call", call_id: id, ...fn }));
  });
  return { [isChat ? "messages" : "input"]: items };
}

const summary = (body: JsonObject): string[] =>
  checkHistory(body).map(({ severity, rule, callId, waiting }) =>
    [severity, rule, callId, waiting && "waiting"].filter(Boolean).join(" "),
  );

test.each([
  ["u a+b =b =a t u", []],
  ["u f:0 =f:0 f:0 =f:0", []],
  ["u a =a a =a", ["warning repeated-call-id a"]],
  ["u a+a =a =a", ["error repeated-call-id a"]],
  ["u =a", ["error result-without-call a"]],
  ["u a =a =a", ["error repeated-result a"]],
  ["u a+b =a u", ["error call-without-result b"]],
  ["u a+b =a", ["error call-without-result b waiting"]],
  ["u a u =a", ["error result-out-of-place a"]],
  ["u a+b =a t =b", ["error result-out-of-place b"]],
  ["u =a a", ["error result-out-of-place a"]],
  ["u a! =a!", ["error arguments-not-string a", "error result-not-string a"]],
  ["u + = =", ["error call-without-id", "error call-without-id"]],
])("%s", (steps, expected) => {
  for (const api of ["chat", "responses"]) {
    const body = bodyOf(api, steps.split(" "));
    expect(summary(body)).toEqual(expected);
    for (const { message, path, callId = "" } of checkHistory(body)) {
      expect(message.startsWith(`${path[0]}[${path[1]}]: `)).toBe(true);
      expect(message).toContain(callId);
    }
  }
});

test("on Responses, one reply's text may follow its call, and a stored call needs no copy", () => {
  expect(summary(bodyOf("responses", ["u", "a", "t", "=a"]))).toEqual([]);
  expect(summary({ ...bodyOf("responses", ["=a"]), previous_response_id: "r" })).toEqual([]);
});

test("a legacy call is answered by name", () => {
  const asks = { role: "assistant", function_call: { name: "f", arguments: "{}" } };
  const answer = { role: "function", name: "f", content: "1" };
  expect(summary({ messages: [asks, answer, asks, answer] })).toEqual([]);
  expect(summary({ messages: [asks, { ...answer, name: "g" }] })).toHaveLength(2);
});

test("a repair leaves the rest of the text alone, and a stale finding changes nothing", () => {
  const lines = [
    '{"seed": 12345678901234567890, "messages": [',
    '\t{"role":"assistant",  "tool_calls":[{"id":"a","function":{"arguments":"{}"}}]},',
    '\t{"role":"user","content":"Hi"},',
    '\t{ "role":"tool","tool_call_id":"a","content":"\\u0031" }',
    "]}",
  ];
  const text = lines.join("\r\n");
  const repaired = checkHistory(JSON.parse(text)).map((finding) => {
    const once = repairHistory(text, finding);
    return repairHistory(once, finding) === once && once;
  });
  expect(repaired).toEqual([
    [lines[0], lines[1], `${lines[3]},`, lines[2]?.slice(0, -1), lines[4]].join("\r\n"),
  ]);
});

test("repairs in any order end in a clean history that keeps everything said", () => {
  const step = fc.constantFrom(..."u t a b a+b a+a b! + =a =b =a! =c =".split(" "));
  const said = (text: string) => text.match(/said \d+/g);
  fc.assert(
    fc.property(
      fc.constantFrom("chat", "responses"),
      fc.array(step, { maxLength: 10 }),
      fc.nat(2),
      fc.nat(),
      (api, steps, indent, pick) => {
        const before = JSON.stringify(bodyOf(api, steps), null, indent);
        let text = before;
        for (let round = 0; round < 60; round++) {
          const findings = checkHistory(JSON.parse(text));
          const finding = findings[pick % findings.length];
          if (!finding) break;
          text = repairHistory(text, finding);
        }
        expect(checkHistory(JSON.parse(text))).toEqual([]);
        expect(said(text)).toEqual(said(before));
      },
    ),
    { seed: 5, numRuns: 1000 },
  );
});

test("keeps a result that names its call's item instead of its call", () => {
  const call = (number) => ({
    type: "function_call",
    id: `fc_${number}`,
    call_id: `call_${number}`,
    name: "run",
    arguments: "{}",
  });
  const output = (call_id) => ({ type: "function_call_output", call_id, output: `For ${call_id}` });
  const body = { input: [call(1), call(2), output("fc_2"), output("fc_1")] };
  const findings = checkHistory(body);
  expect(findings.map(({ rule, callId }) => `${rule} ${callId}`)).toEqual([
    "result-with-wrong-id call_2",
    "result-with-wrong-id call_1",
  ]);
  expect(JSON.parse(findings.reduce(repairHistory, JSON.stringify(body))).input.slice(2)).toEqual([
    { ...output("fc_2"), call_id: "call_2" },
    { ...output("fc_1"), call_id: "call_1" },
  ]);
});
