import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { validate } from "../schema/validate";
import { decide } from "./decide";

const string = { type: "string" };
const number = { type: "number" };
const tool = (name, description, required, optional = {}) => ({
  type: "function",
  function: {
    name,
    description,
    parameters: { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) },
  },
});
const orderId = { ...string, pattern: "^ORD-\\d{6}$" };
const tools = [
  tool(
    "get_weather",
    "The weather in a city.",
    { city: string },
    { unit: { enum: ["celsius", "fahrenheit"] } },
  ),
  tool("get_order_status", "Where an order is.", { order_id: orderId }),
  tool("cancel_order", "Cancel an order.", { order_id: orderId }),
  tool(
    "book_flight",
    "Book a flight.",
    { destination: string, origin: string },
    { date: string, seats: number },
  ),
  tool(
    "searchDocs",
    "Search the manual.",
    { query: string },
    { limit: number, include_drafts: { type: "boolean" } },
  ),
  tool("move_file", "Move or rename a file.", { source: string, target: string }),
  tool("list_issues", "List a repository's issues.", { owner: string, repo: string }),
  tool("mean", "The average of some numbers.", { values: { type: "array", items: number } }),
  tool("rectangle_area", "The area of a rectangle.", { width: number, height: number }),
];
const user = (content) => ({ role: "user", content });
const callsFor = (message, fields = {}) =>
  decide({ messages: [user(message)], tools, ...fields }).calls.map(
    (call) => `${call.name} ${call.arguments}`,
  );

test.each([
  ["Is it raining in New York?", 'get_weather {"city":"New York"}'],
  ["weather in oslo in celsius", 'get_weather {"city":"oslo","unit":"celsius"}'],
  ["What is the weather in Denver, Colorado?", 'get_weather {"city":"Denver"}'],
  [
    "Weather in Oslo, Rome and Bern",
    ...["Oslo", "Rome", "Bern"].map((city) => `get_weather {"city":"${city}"}`),
  ],
  ["Is ORD-123456 late?", 'get_order_status {"order_id":"ORD-123456"}'],
  ["Cancel ORD-123456", 'cancel_order {"order_id":"ORD-123456"}'],
  [
    "Where is ORD-123456 and is it sunny in Rome?",
    'get_order_status {"order_id":"ORD-123456"}',
    'get_weather {"city":"Rome"}',
  ],
  [
    "Book two seats on a flight from Oslo to Rome on May 3rd",
    'book_flight {"destination":"Rome","origin":"Oslo","date":"2027-05-03","seats":2}',
  ],
  [
    "Book a flight from Oslo to Rome and from Rome to Bern",
    'book_flight {"destination":"Rome","origin":"Oslo"}',
    'book_flight {"destination":"Bern","origin":"Rome"}',
  ],
  ["Search the docs for rate limits", 'searchDocs {"query":"rate limits"}'],
  [
    'Search "retries" without drafts, limit 3',
    'searchDocs {"query":"retries","limit":3,"include_drafts":false}',
  ],
  ["Move notes.txt to old/notes.md", 'move_file {"source":"notes.txt","target":"old/notes.md"}'],
  ["List the issues in acme/api", 'list_issues {"owner":"acme","repo":"api"}'],
  ["The mean of 1, 2.5 and 12345678901234567890", 'mean {"values":[1,2.5,12345678901234567890]}'],
  ["Average of [3, 4]", 'mean {"values":[3,4]}'],
  [
    "Area of a rectangle with a height of 3m and a width of 1,200m",
    'rectangle_area {"width":1200,"height":3}',
  ],
  ["Tell me a joke"],
])("%s", (message, ...calls) => {
  expect(callsFor(message)).toEqual(calls);
});

describe("tool_choice", () => {
  const named = { type: "function", function: { name: "mean" } };
  test.each([
    ["none", []],
    [named, ['mean {"values":[1]}']],
    [{ type: "allowed_tools", allowed_tools: { mode: "auto", tools: [named] } }, []],
    [{ type: "allowed_tools", allowed_tools: { mode: "required", tools: [named] } }, ['mean {"values":[1]}']],
  ])("%j is obeyed", (tool_choice, calls) => {
    expect(callsFor("Weather in Oslo", { tool_choice })).toEqual(calls);
  });

  test("required gives a call for any message", () => {
    expect(callsFor("Tell me a joke", { tool_choice: "required" })).toHaveLength(1);
  });
});

/** Each round's calls, and the final text, when every call gets the same result. */
function rounds(message, content, fields = {}) {
  const messages = [user(message)];
  const made = [];
  for (;;) {
    const { text, calls } = decide({ messages, tools, ...fields });
    if (calls.length === 0 || made.length > 9) return [...made, text];
    made.push(calls.map((call) => `${call.name} ${call.arguments}`).join());
    messages.push(
      { role: "assistant", tool_calls: calls.map(({ id, ...fn }) => ({ id, function: fn })) },
      ...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content })),
    );
  }
}

test('"then" waits for a result, and "it" is remembered', () => {
  expect(rounds("Check ORD-123456, then cancel it", '{"state": "fine"}')).toEqual([
    'get_order_status {"order_id":"ORD-123456"}',
    'cancel_order {"order_id":"ORD-123456"}',
    expect.stringContaining("**state:** fine"),
  ]);
});

test("with parallel calls off, they come one a round", () => {
  expect(rounds("Weather in Oslo and Rome", "mild", { parallel_tool_calls: false })).toEqual([
    'get_weather {"city":"Oslo"}',
    'get_weather {"city":"Rome"}',
    "`get_weather` for Oslo returned: mild\n\n`get_weather` for Rome returned: mild",
  ]);
});

test.each([
  ["", "returned nothing"],
  ['{"error": "down", "message": "No link."}', "did not succeed: No link."],
  ['{"error": "invalid_arguments"}', "did not succeed"],
])("the result %j is reported as it is", (result, words) => {
  expect(rounds("Weather in Oslo", result)).toEqual([expect.any(String), expect.stringContaining(words)]);
});

const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      string,
      orderId,
      number,
      { type: "boolean" },
      { type: ["string", "null"], minLength: 4, maxLength: 6 },
      { type: "string", format: "date-time" },
      { type: "string", format: "email" },
      { type: "integer", minimum: 10, maximum: 20 },
      { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
      { type: "integer", multipleOf: 5 },
      { enum: ["Oslo", 3] },
      { const: "x" },
      { ...string, default: null },
    ),
    fc.record(
      { type: fc.constant("array"), items: tie("schema"), minItems: fc.nat(2) },
      { requiredKeys: ["type", "items"] },
    ),
    tie("schema").map((inner) => ({ anyOf: [{ type: "null" }, inner] })),
    tie("fields").map((fields) => tool("", "", fields).function.parameters),
  ),
  fields: fc.dictionary(fc.constantFrom("city", "id", "date", "query", "limit", "x"), tie("schema"), {
    maxKeys: 4,
  }),
}));
const message = fc
  .array(
    fc.constantFrom(
      "city",
      "in",
      "Oslo",
      "and",
      "0",
      "12",
      "0.5",
      "limit",
      "ORD-123456",
      "x_1",
      "a@b.org",
      "tomorrow",
      '"hi there"',
      "[1, 2]",
      ",",
    ),
  )
  .map((words) => words.join(" "));

test("its arguments fit the schema, whatever the message", () =>
  fc.assert(
    fc.property(schema, schema, fc.oneof(message, fc.string({ unit: "grapheme" })), (city, limit, text) => {
      const forced = tool("f", "", { city, limit });
      const { calls } = decide({ messages: [user(text)], tools: [forced], tool_choice: "required" });
      expect(calls).not.toEqual([]);
      for (const call of calls)
        expect(validate(JSON.stringify(forced.function.parameters), call.arguments).value).toEqual([]);
    }),
    { seed: 20270104, numRuns: 2000 },
  ));

describe("a tool that the message names", () => {
  const numbered = Array.from({ length: 2000 }, (_, i) =>
    tool(`t_${i}`, "Does a thing.", {}, { count: number }),
  );
  const more = ["show", "files.read", "files.read-all"].map((name) => tool(name, "Does a thing.", {}));
  const offered = { tools: [...numbered, ...tools, ...more] };

  test.each([
    ["Please call t_1500.", "t_1500 {}"],
    ["t_150 with a count of 3", 't_150 {"count":3}'],
    ["Run t_7, t_8 and t_9", "t_7 {}", "t_8 {}", "t_9 {}"],
    ["Run t_7 and then t_8", "t_7 {}"],
    ["Try files.read-all", "files.read-all {}"],
    ['Use "searchDocs" on "weather forecast"', 'searchDocs {"query":"weather forecast"}'],
    ["Is it raining in Oslo? Use get_weather.", 'get_weather {"city":"Oslo"}'],
    ["Call show", "show {}"],
    ["I mean, show the weather in Oslo", 'get_weather {"city":"Oslo"}'],
    ["Please call t_15000."],
    ["Is it raining in Oslo (no t_7 please)?", 'get_weather {"city":"Oslo"}'],
    ["Use t_7, not t_8", "t_7 {}"],
    ["Don't call t_7. Run t_8 instead of using t_9.", "t_8 {}"],
    ["With a count of 3 call t_7, with a count of 4 call t_8", 't_7 {"count":3}', 't_8 {"count":4}'],
    ["Call t_7, t_8 with a count of 3", 't_7 {"count":3}', 't_8 {"count":3}'],
  ])("is the one called: %s", (message, ...calls) => {
    expect(callsFor(message, offered)).toEqual(calls);
  });
});
