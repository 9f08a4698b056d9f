import { expect, test } from "vitest";
import { runCommand } from "./testing/run-command";

const convert = (input, ...flags) => runCommand(["convert", "input.json", ...flags], { input });

const tool = (name, properties = {}) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: "object", properties },
});
const TOOLS = [tool("water", { bed: { type: "string" } }), tool("store", { data: { type: "object" } })];

test.each(["chat", "responses", "anthropic", "gemini", "board"])(
  "tools come back from %s as they were",
  async (to) => {
    const there = await convert(JSON.stringify(TOOLS), "--to", to);
    expect(JSON.parse((await convert(there.stdout, "--to", "mcp")).stdout)).toEqual(TOOLS);
  },
);

test("control characters are escaped, and the JSON stays equal", async () => {
  const tools = [{ ...tool("a"), description: "\x1b[2J \r\n \\\x7f \x9b \u2028 \ud800 \0" }];
  const { stdout } = await convert(JSON.stringify(tools), "--to", "mcp");
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  expect(JSON.parse(stdout)).toEqual(tools);
});

test("a large number keeps its digits", async () => {
  const text =
    '{"name": "a", "parameters": {"type": "object", "properties": {"n": {"type": "int", "maximum": 12345678901234567891}}}}';
  expect((await convert(text, "--to", "chat", "--fix", "openai-strict")).stdout).toContain(
    "12345678901234567891",
  );
});

test("--fix tells what it changed and what it could not, apart from the JSON", async () => {
  const { stdout, stderr, code } = await convert(
    JSON.stringify(TOOLS),
    "--to",
    "mcp",
    "--fix",
    "openai-strict",
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout)[0].inputSchema.properties.bed.type).toEqual(["string", "null"]);
  expect(stderr).toContain('Make "bed" required and nullable. The model sends null');
  expect(stderr).toContain("Not fixed, at /parameters/properties/data");
});

test("--fix says when two tools end with one name", async () => {
  const { stderr } = await convert(
    JSON.stringify([tool("a.b"), tool("a_b")]),
    "--to",
    "chat",
    "--fix",
    "openai",
  );
  expect(stderr).toContain('also named "a_b"');
});

test.each([
  ["[{“name”: “a”}]", "input.json:1:3: This is a curly quote"],
  ['[\n\x1b[32m{"name": "a"}]', "input.json:2:1: This is a terminal's colour code"],
  ['{"name": "a", "parameters": {"minimum": NaN}}', "input.json:1:41: JSON has no NaN"],
  ['{"format": "callboard", "version": 1, "tools": [{"source": "{"}]}', "cannot be read"],
])("%j is refused with its cause", async (text, words) => {
  expect(await convert(text, "--to", "chat")).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

test("--fix takes the tool choice, the tests and the scripted replies along to a new name", async () => {
  const name = "garden.water";
  const calls = [{ name, arguments: { bed: "rose" } }];
  const board = {
    format: "callboard",
    version: 1,
    tools: [{ source: { name, parameters: { type: "object", properties: {} } }, sideEffects: true }],
    toolChoice: { mode: "named", name },
    practiceReplies: [{ message: "dry", calls }],
    tests: [
      {
        name: "Waters",
        messages: ["It is dry."],
        toolChoice: { mode: "subset", names: [name] },
        fixtures: [{ tool: name, result: "wet" }],
        approvals: [{ tool: name }],
        faults: [{ tool: name, fault: "error" }],
        script: [{ calls }, { text: "Done." }],
        expectations: [
          { kind: "calls", tools: [name] },
          { kind: "called", tool: name },
        ],
      },
    ],
  };
  const { stdout, stderr } = await convert(board, "--to", "board", "--fix", "openai");
  expect(stdout).not.toContain(name);
  expect(stderr).toContain("follow the new name");
  const tested = await runCommand(["test", "input.json", "--provider", "practice"], { input: stdout });
  expect(tested.stdout).toContain("1 of 1 test passed");
});

test("--fix says what still uses a renamed parameter", async () => {
  const source = {
    name: "a",
    parameters: { type: "object", properties: { "bed name": { type: "string" } } },
  };
  const board = { format: "callboard", version: 1, tools: [{ source, handler: "(args) => args" }] };
  expect((await convert(board, "--to", "board", "--fix", "anthropic")).stderr).toContain(
    "that uses: bed name.",
  );
});

test("a broken history becomes a board that holds it whole, and no key", async () => {
  const messages = [{ role: "tool", tool_call_id: "call_1", content: "x" }];
  const { stdout } = await convert({ model: "m", api_key: "HUSH", messages }, "--to", "board");
  expect(stdout).not.toContain("HUSH");
  expect(JSON.parse(JSON.parse(stdout).turns[0].body).messages).toEqual(messages);
  expect((await runCommand(["lint", "input.json"], { input: stdout })).stdout).toContain(
    "[result-without-call]",
  );
});

test("--strict turns strict mode on for the tools that pass, and is named where it is left out", async () => {
  const tool = (name, field) => ({ name, parameters: { type: "object", properties: { field } } });
  const input = [tool("passes", { type: "string" }), tool("free", { type: "object" })];
  const fix = (...flags) => runCommand(["convert", "input.json", "--to", "chat", ...flags], { input });
  const { stdout } = await fix("--fix", "openai-strict", "--strict");
  expect(JSON.parse(stdout).map((each) => each.function.strict)).toEqual([true, undefined]);
  expect((await fix("--fix", "openai-strict")).stderr).toContain("still off for 1 passing tool");
  expect((await fix("--fix", "gemini", "--strict")).code).toBe(2);
});
