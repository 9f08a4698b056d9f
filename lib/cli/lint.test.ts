import { expect, test } from "vitest";
import { runCommand } from "./testing/run-command";

const lint = (input, ...flags) => runCommand(["lint", "input.json", ...flags], { input });

const YAML = `- name: print_tickets
  description: Prints some tickets.
  parameters:
    type: object
    properties:
      copies: { type: int }
`;
const stray = (id) =>
  JSON.stringify({ model: "m", messages: [{ role: "tool", tool_call_id: id, content: "x" }] });

test.each([
  ["as saved", YAML],
  ["with a byte-order mark and CRLF", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
])("a finding has its place and its line, %s", async (_, text) => {
  const { stdout, code } = await lint(text);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^input\.json:6:17: error: "int" is not a JSON Schema type\./);
  expect(stdout).toContain("\n    6 | copies: { type: int }\n      |           ^^^^^^^^^");
  expect(stdout).toContain("Checked 1 tool.\n✗ openai  1 error, 0 warnings\n");
});

test("--json says once what targets agree on, and warnings leave the status at 0", async () => {
  const text = YAML.replace("int }", "integer, default: many }");
  const { stdout, code } = await lint(text, "--target", "openai", "--target", "mcp", "--json");
  expect(code).toBe(0);
  expect(JSON.parse(stdout).findings).toMatchObject([
    {
      rule: "rejected-default",
      severity: "warning",
      tool: "print_tickets",
      pointer: "/parameters/properties/copies/default",
      targets: ["openai", "mcp"],
      line: 6,
    },
  ]);
});

test("every request's history is checked, and a fault names its call", async () => {
  const { stdout, code } = await lint(`${stray("call_1")}\n${stray("call_2")}\n`, "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { severity: "error", line: 1, message: expect.stringContaining("call_1") },
    { severity: "error", line: 2, message: expect.stringContaining("call_2") },
  ]);
});

const manyTools = Array.from({ length: 40 }, (_, i) => ({
  name: `t${i}`,
  description: `Does thing ${i}.`,
  inputSchema: { type: "object", properties: { a: { type: "array" }, b: { const: 1 } } },
}));

test("a long list is cut to examples, and closes with each rule's count and the command that fixes", async () => {
  const { stdout } = await lint({ tools: manyTools }, "--target", "openai", "--target", "gemini");
  expect(stdout.match(/\[gemini-keyword in/g)).toHaveLength(2);
  expect(stdout).toMatch(/^ +40 {2}error +gemini-keyword +40 tools +gemini$/m);
  expect(stdout).toMatch(/^ +40 {2}error +array-items +40 tools +all$/m);
  expect(stdout).toMatch(/--all lists the other \d+\./);
  expect(stdout).toMatch(/callboard convert input\.json --to mcp --fix (openai|gemini)\n$/);
});

test.each(["--all", "--json"])("%s leaves nothing out", async (flag) => {
  const { stdout } = await lint({ tools: manyTools }, "--target", "gemini", flag);
  expect(stdout.match(/is not among the few keywords/g)).toHaveLength(40);
});

test("a fault in the history is listed after those in tools, and has its row", async () => {
  const { stdout } = await lint({ ...JSON.parse(stray("call_1")), tools: manyTools });
  expect(stdout.match(/^input\.json:.*/gm).at(-1)).toContain("call_1");
  expect(stdout).toMatch(/^ +1 {2}error +result-without-call +history +openai$/m);
});

test("no fix is suggested where there is none", async () => {
  expect((await lint(stray("call_1"))).stdout).not.toContain("--fix");
});

test("no fix is suggested for several requests, of which convert reads one", async () => {
  const request = (name) =>
    JSON.stringify({ messages: [], tools: [{ type: "function", function: { name } }] });
  expect((await lint(request("a.b"))).stdout).toContain("--fix");
  expect((await lint(`${request("a.b")}\n${request("c")}`)).stdout).not.toContain("--fix");
});

test("a fault of the whole request counts once, however many targets refuse it", async () => {
  const tools = Array.from({ length: 22 }, (_, index) => ({
    name: `t${index}`,
    strict: true,
    parameters: {},
  }));
  const { stdout } = await lint(
    JSON.stringify(tools),
    "--target",
    "anthropic",
    "--target",
    "anthropic-strict",
  );
  expect(stdout).toMatch(/^ +1 +error +anthropic-strict-tool-count/m);
});

test("a board's disabled tools are left out", async () => {
  const board = { format: "callboard", version: 1, tools: [{ source: "{", enabled: false }] };
  expect(await lint(JSON.stringify(board))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 disabled tool"),
  });
});

test.each([
  `curl -H "Authorization: Bearer ${"HUSH".repeat(100)}" -d '{"name":"a.b"}'`,
  `curl -H "X-Auth: HUSH" -d '{"name":b}'`,
  `curl "https://example.com/?key=HUSH" -d '{"name":"a.b"}'`,
  'client = OpenAI("sk-HUSHHUSH"); tools = [{"name": "a.b", "parameters": {}}]',
])("no key shows in the line of a fault, case %#", async (text) => {
  const { stdout, stderr } = await lint(text);
  expect(stdout + stderr).toContain("****");
  expect(stdout + stderr).not.toContain("HUSH");
});

test("an unknown target is refused", async () => {
  expect(await lint(YAML, "--target", "gpt")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("openai-strict"),
  });
});

test.each([
  ["damaged-lesson", { lesson: { steps: [{ title: "Only a title" }] } }, "/lesson/steps/0/text"],
  [
    "unreadable-request",
    { turns: [{ kind: "raw", id: "r", parent: null, api: "chat", body: "{" }], head: "r" },
    "not a JSON object",
  ],
])("a board that opens may still have a %s", async (rule, fields, words) => {
  const text = `{"format": "callboard", "version": 1,\n${JSON.stringify(fields).slice(1)}`;
  const { stdout, code } = await lint(text, "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule, line: 2, message: expect.stringContaining(words) },
  ]);
});
