import { expect, test } from "vitest";
import { imported, refused, toolsOf } from "../testing/imported";

const TOOL = { name: "ping", description: "It's up?", parameters: { type: "object", required: ["host"] } };
const JSON_TOOL = JSON.stringify(TOOL);
const SCHEMA = JSON.stringify(TOOL.parameters);
const BODY = `{"model":"m","messages":[{"role":"user","content":"Hi"}],"tools":[${JSON_TOOL}]}`;
const FENCE = "```";
const YAML = `name: ping\ndescription: It's up?\nparameters:\n  type: object\n  required: [host]\n`;

test.each([
  ["JSON", `[${JSON_TOOL},\n]`],
  ["JSON", `[\u00a0${JSON_TOOL.replace(":", ":\u00a0")},\u00a0]`],
  ["JSON", `${JSON_TOOL},`],
  ["JSON", `  "tools": [${JSON_TOOL}],`],
  ["JSON", JSON.stringify(BODY)],
  ["JSON with comments", `/* it's "[" */ [${JSON_TOOL}, // last\n]`],
  [
    "JSON Lines",
    `{"jsonrpc":"2.0","id":1,"result":{}}\n\n{"jsonrpc":"2.0","id":2,"result":{"tools":[${JSON_TOOL}]}}\n`,
  ],
  ["YAML", `# tools\n---\n${YAML}`],
  [
    "YAML",
    `shared: &s {type: object}\ntools:\n- name: ping\n  description: >-\n    It's\n    up?\n  parameters: {<<: *s, required: [host]}`,
  ],
  ["YAML in Markdown", `1. Save this:\n\n   ~~~yaml\n${YAML.replace(/^/gm, "   ")}~~~`],
  [
    "JSON in Markdown",
    `Note: install first.\n${FENCE}sh\nnpm i x\n${FENCE}\n${FENCE}json\n${JSON_TOOL}\n${FENCE}\n${FENCE}\n{"host": "a"}\n${FENCE}`,
  ],
  ["JSON in Markdown", `> ${FENCE}\n> [\n> ${JSON_TOOL}]`],
  [
    "Python literal",
    `[{'name': 'ping', 'description': "It's up?", 'parameters': {'type': 'object', 'required': ('host',)}}]`,
  ],
  [
    "Python literal",
    `TOOLS: list[dict] = [{"name": u"p\\x69ng", "description": ("It's "  # why\n 'up' + f"?"), "parameters": ${SCHEMA}}]`,
  ],
  ["Python literal", `tool = {"name": r'ping', "description": """It's \\\nup?""", "parameters": ${SCHEMA}}`],
  ["Python literal", `    tools=[${JSON_TOOL}],`],
  ["Python literal", `    a = 1\n    tools = [${JSON_TOOL}]\n`],
  [
    "Python literal",
    `import os\n\ndef tools():\n    return [${JSON_TOOL}]\n\nby_name = {"ping": ping}\nme = {"name": "Ana"}\nanswer = {"type": "object"}`,
  ],
  [
    "Python literal",
    `client = OpenAI(api_key="SECRET")\nr = client.responses.create(model=MODEL, input="Hi", tools=[${JSON_TOOL}])`,
  ],
  ["Python literal", `requests.post(url, headers={"Authorization": "SECRET"}, json=${BODY})`],
  ["JavaScript literal", `{name: 'ping', description: \`It's \` + "up?", parameters: ${SCHEMA}};`],
  ["JavaScript literal", `module.exports = [${JSON_TOOL}]; // done`],
  ["JavaScript literal", `export default { tools: [${JSON_TOOL}] }`],
  ["JavaScript literal", `await fetch(url, { method: "POST", body: JSON.stringify(${BODY}) });`],
  [
    "JavaScript literal",
    `const ping = {name: "ping", description: "It's up?", parameters: {type: Type.OBJECT, required: ["host"]}}`,
  ],
  [
    "TypeScript literal",
    `import type { Tool } from "x";\nexport const tools: Array<Tool> = [${JSON_TOOL}] as const;`,
  ],
  ["TypeScript literal", `const tools = [${JSON_TOOL} satisfies Tool];`],
  [
    "curl command",
    `$ curl -sS "https://x.example/v1?key=SECRET" \\  \n --json '${BODY.replace("'", `'"'"'`)}' | jq .`,
  ],
  [
    "curl command",
    `curl x -H 'x-api-key: SECRET' --data-raw $'${BODY.replace("'", "\\'").replace("?", "\\u003f")}'`,
  ],
  ["curl command", `export K=SECRET\ncurl x -H "Authorization: Bearer $K" --data=${JSON.stringify(BODY)}`],
  ["curl command", `curl.exe x ^\n -d${JSON.stringify(BODY)}`],
  ["curl command", `curl x -u me:SECRET -d @- <<'EOF'\n${BODY}\nEOF`],
  ["curl command", `cat <<EOF | curl x --data-binary @-\n${BODY}\nEOF\n`],
  ["curl command", `curl x -d "$(cat <<'EOF'\n${BODY}\nEOF\n)"`],
  ["curl command in Markdown", `Run:\n${FENCE}bash\ncurl x -d ${JSON.stringify(BODY)}\n${FENCE}`],
])("reads %s: %j", async (syntax, text) => {
  const result = await imported(text);
  expect(result.syntax).toBe(syntax);
  expect(toolsOf(result)).toEqual([TOOL]);
  expect(JSON.stringify(result)).not.toContain("SECRET");
  if (!text.startsWith('"{'))
    expect(text.slice(result.locate(0, ["parameters", "required", 0]).offset)).toMatch(/^\\?["']?host/);
});

test.each([
  ["", 1, /empty/],
  ["[\0{\0", 1, /UTF-16/],
  ["{\n“name”: “ping”}", 2, /curly/],
  ['{"name": "ping",\n"description": “Up?”}', 2, /curly/],
  ["tools = [\n{‘name’: ‘ping’}]", 2, /curly/],
  ["name: ping\ndescription: “Up?”", 2, /curly/],
  ['curl x \\\n -d ‘{"name": "ping"}’', 2, /curly/],
  ["name: ping\nparameters:\n\u00a0\u00a0type: object", 3, /non-breaking/],
  ['{"name": "ping", "parameters": {\n"required": ["a" "b"]}}', 2, /comma/],
  ['[{"name": "a"}\n{"name": "b"}]', 2, /comma/],
  ['[{"name": "a"},\n,]', 2, /value/],
  ['{"name": "a"}\n{"name": \n{"name": "c"}', 3, /cut off/],
  ['{"name": "a", "strict": true,\n"description": "\\d"}', 2, /unknown escape/],
  [`${JSON_TOOL}\nand so on`, 2, /quotes/],
  ['{"messages": [],\n"api_key": SECRET}', 2, /^The code in api_key/],
  ["const tools = [{ name: 'a',\n parameters: toSchema(Args) }]", 2, /call to toSchema/],
  ["const tools = [{ name: 'a',\n description: `For ${" + "user}` }]", 2, /variable user/],
  ["const tools = [{ name: 'a',\n ...shared }]", 2, /variable shared/],
  ["const a = { name: 'a' };\nconst tools = [a, other];", 2, /variable a /],
  ["const tools = [{ name: 'a',\n execute() {} }]", 2, /until it is run/],
  ["[{ name: 'a',\n description: HELP }]", 2, /variable HELP/],
  ['tools = [{"name": "a",\n "description": f"For {user}"}]', 2, /variable user/],
  ['tools = [{"name": "a",\n "description": "For %s" % user}]', 2, /until it is run/],
  ['tools = [{"name": "a",\n "parameters": Args.model_json_schema()}]', 2, /call to Args.model_json_schema/],
  ['tools = [{"name": "a"},\n *more]', 2, /variable more/],
  ['tools = [{"name": "a"}] + \\\n more', 2, /variable more/],
  ['tools = [{"name": "a",\n "description": "b"', 2, /cut off/],
  ["tools:\n  - name: a\n   description: b", 3, /not valid YAML/],
  ["name: a\nparameters: !include a.yaml", 2, /not valid YAML/],
  ["name: a\nparameters: &p {not: *p}", 2, /alias/],
  ["name: a\nparameters: {maximum: .inf}", 2, /no such number/],
  [`Tools:\n${FENCE}json\n{"name": "a",\n"parameters": {]}\n${FENCE}`, 4, /./],
  ["curl x -H 'Authorization: Bearer SECRET'", 1, /no body/],
  ["curl x \\\n -d @body.json", 2, /another file/],
  ['curl x \\\n -d "{\\"model\\": \\"$MODEL\\"}"', 2, /\$MODEL/],
  [`curl x \\\n -d '${BODY}'`, 2, /apostrophe/],
])("refuses %j", async (text, line, cause) => {
  expect(await refused(text)).toMatchObject({ line, message: expect.stringMatching(cause) });
});

test.each([
  '{"name":"a","parameters":{"__proto__":{"enum":[12345678901234567890,-0.5,255]},"x":1,"x":2}}',
  "{'name':'a','parameters':{'__proto__':{'enum':[12_345_678_901_234_567_890,-.5,0xff]},'x':1,'x':2}}",
  "const a={name:'a',parameters:{__proto__:{enum:[12345678901234567890n,-.5,0xff]},x:1,x:2}}",
  "name: a\nparameters:\n  __proto__: {enum: [12345678901234567890, -.5, 0xff]}\n  x: 1\n  x: 2",
])("keeps digits, __proto__ and duplicate keys in %j", async (text) => {
  expect((await imported(text)).board.tools[0]?.source.replace(/\s/g, "")).toBe(
    '{"name":"a","parameters":{"__proto__":{"enum":[12345678901234567890,-0.5,255]},"x":1,"x":2}}',
  );
});

test("YAML leaves dates and words alone, whatever its version", async () => {
  const result = await imported(
    "%YAML 1.1\n---\nname: a\nparameters: {enum: [no, on, 2027-01-02, 1:30, null]}",
  );
  expect(toolsOf(result)).toEqual([
    { name: "a", parameters: { enum: ["no", "on", "2027-01-02", "1:30", null] } },
  ]);
});

test("YAML aliases cannot multiply without end", async () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  expect((await refused(`a0: &a0 x\n${levels.join("\n")}`)).message).toMatch(/aliases/);
});

test("Python keeps the backslash of a pattern, and a fence inside a string is text", async () => {
  const result = await imported(
    `t = {"name": "a", "description": """\n${FENCE}\nx\n${FENCE}""", "parameters": {"pattern": "\\d\\n", "default": None}}`,
  );
  expect(toolsOf(result)).toEqual([
    { name: "a", description: `\n${FENCE}\nx\n${FENCE}`, parameters: { pattern: "\\d\n", default: null } },
  ]);
});

test.each([
  `tools = [${JSON_TOOL}]\nmessages = [{"role": "user", "content": "Hi"}]\nclient.chat.completions.create(model="m", messages=messages, tools=tools, user=who)`,
  `const tools = [${JSON_TOOL}], messages = [{ role: "user", content: "Hi" }];\nawait client.chat.completions.create({ model: "m", messages, tools, user: who });`,
])("a call to an SDK is a request, whose arguments may be named literals", async (text) => {
  const result = await imported(text);
  expect(result).toMatchObject({
    model: "m",
    board: { turns: [{ text: "Hi" }] },
    notes: [expect.stringMatching(/user.*who/)],
  });
  expect(toolsOf(result)).toEqual([TOOL]);
});

test("tools and messages add up over lines and code blocks", async () => {
  const message = '{"role":"user","content":"Hi"}';
  const values = ['{"name":"a"}', '{"name":"b"}', message, message];
  for (const text of [
    values.join("\n"),
    values.map((value) => `${FENCE}\n${value}\n${FENCE}`).join("\nand\n"),
  ])
    expect((await imported(text)).board).toMatchObject({ tools: [{}, {}], turns: [{}, {}] });
});
