import { expect, test } from "vitest";
import { convert } from "./convert";
import { runOn } from "./testing/in-process";

const tool = (name, properties = {}) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: "object", properties },
});
const TOOLS = [tool("water", { bed: { type: "string" } }), tool("store", { data: { type: "object" } })];

test.each(["chat", "responses", "anthropic", "gemini", "board"])(
  "tools come back from %s as they were",
  async (to) => {
    const there = await runOn(convert, JSON.stringify(TOOLS), { to });
    expect(JSON.parse((await runOn(convert, there.stdout, { to: "mcp" })).stdout)).toEqual(TOOLS);
  },
);

test("control characters are escaped, and the JSON stays equal", async () => {
  const tools = [{ ...tool("a"), description: "\x1b[2J \r\n \\\x7f \x9b \u2028 \ud800 \0" }];
  const { stdout } = await runOn(convert, JSON.stringify(tools), { to: "mcp" });
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  expect(JSON.parse(stdout)).toEqual(tools);
});

test("a large number keeps its digits", async () => {
  const text =
    '{"name": "a", "parameters": {"type": "object", "properties": {"n": {"type": "int", "maximum": 12345678901234567891}}}}';
  expect((await runOn(convert, text, { to: "chat", fix: "openai-strict" })).stdout).toContain(
    "12345678901234567891",
  );
});

test("--fix tells what it changed and what it could not, apart from the JSON", async () => {
  const { stdout, stderr, status } = await runOn(convert, JSON.stringify(TOOLS), {
    to: "mcp",
    fix: "openai-strict",
  });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)[0].inputSchema.properties.bed.type).toEqual(["string", "null"]);
  expect(stderr).toContain('Make "bed" required and nullable. The model sends null');
  expect(stderr).toContain("Not fixed, at /parameters/properties/data");
});

test("--fix says when two tools end with one name", async () => {
  const { stderr } = await runOn(convert, JSON.stringify([tool("a.b"), tool("a_b")]), {
    to: "chat",
    fix: "openai",
  });
  expect(stderr).toContain('also named "a_b"');
});

test.each([
  ["[{“name”: “a”}]", "FILE:1:3: This is a curly quote"],
  ['[\n\x1b[32m{"name": "a"}]', "FILE:2:1: This is a terminal's colour code"],
  ['{"name": "a", "parameters": {"minimum": NaN}}', "FILE:1:41: JSON has no NaN"],
  ['{"format": "callboard", "version": 1, "tools": [{"source": "{"}]}', "cannot be read"],
])("%j is refused with its cause", async (text, words) => {
  expect(await runOn(convert, text, { to: "chat" })).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});
