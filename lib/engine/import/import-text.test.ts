import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newBoard, newTool } from "../board/format";
import { boardText, openBoard } from "../board/open";
import { MAX_BYTES, MAX_DEPTH, MAX_TOOLS } from "../limits";
import { asChatTool, readDefinition } from "../tools/definition";
import { importEach, importText } from "./import-text";
import { CASES, caseText, imported, refused } from "./testing/imported";

// Model-labelled. A case's name starts with what it must give: both tools, the first, or a refusal.
const names = readdirSync(CASES).filter((name) => /^(both|first|refused)\./.test(name));
const readable = names.filter((name) => !name.startsWith("refused"));
const TOOLS = JSON.parse(caseText("both.chat-tools.json"));

describe.each([
  ["as saved", (text: string) => text],
  ["with a byte-order mark and CRLF", (text: string) => `\uFEFF${text.replace(/\r?\n/g, "\r\n")}`],
  [
    "in a code block",
    (text: string) => `See:\n\n\`\`\`\n${text.replace(/^\uFEFF|^(Here|```).*/gm, "")}\n\`\`\`\n`,
  ],
])("a case %s", (_, change) => {
  test.each(readable)("%s gives its tools and their places", async (name) => {
    const text = change(caseText(name));
    const result = await imported(text);
    const tools = result.board.tools.map(({ source }) => {
      const definition = readDefinition(source);
      return definition.ok && asChatTool(definition.value);
    });
    expect(tools).toEqual(name.startsWith("both") ? TOOLS : TOOLS.slice(0, 1));
    expect(JSON.stringify(result)).not.toContain("SECRET");
    const { offset, length } = result.locate(0, [
      "parameters",
      "properties",
      "warehouse",
      "enum",
      1,
      "missing",
    ]);
    expect(text.slice(offset, offset + length)).toMatch(/^["']?Porto["']?$/);
  });
});

test.each([
  ["refused.cut-off.json", 12, /cut off/],
  ["refused.prose.txt", 1, /no tools/],
  ["refused.python-with-variable.py", 6, /variable STOCK_HELP/],
])("%s is refused with its line and cause", async (name, line, cause) => {
  expect(await refused(caseText(name))).toMatchObject({ line, message: expect.stringMatching(cause) });
});

test("a board opens equal, with the places of its tools", async () => {
  const board = newBoard({ name: "Stock", tools: [newTool(TOOLS[0]), newTool("{ half-typed")] });
  const text = boardText(board);
  const result = await imported(text);
  expect(result).toMatchObject({ kind: "board", board, notes: [] });
  expect(text.slice(result.locate(1, ["name"]).offset)).toMatch(/^"\{ half-typed"/);
  expect((await refused({ format: "callboard", version: 99 })).message).toMatch(/version 99/);
});

describe("several requests", () => {
  const requests = ["one", "two"].map((content) => ({
    model: content,
    messages: [{ role: "user", content }],
  }));
  const lines = requests.map((request) => JSON.stringify(request)).join("\n");

  test.each([lines, JSON.stringify(requests)])(
    "importText takes the last, and importEach each",
    async (text) => {
      expect(await imported(text)).toMatchObject({
        model: "two",
        notes: ["This is the last of 2 requests."],
      });
      expect(await importEach(text)).toMatchObject({ value: [{ model: "one" }, { model: "two" }] });
    },
  );
});

describe("limits", () => {
  const nested = (levels: number): string => `${'{"not":'.repeat(levels - 1)}{}${"}".repeat(levels - 1)}`;
  const request = (levels: number): string =>
    `{"messages":[],"tools":[{"type":"function","function":{"name":"a","parameters":${nested(levels)}}}]}`;
  const tools = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `t${index}` }));

  test("the limit on nesting is the schema's own", async () => {
    expect((await imported(request(MAX_DEPTH))).board.tools).toHaveLength(1);
    expect((await refused(request(MAX_DEPTH + 1))).message).toMatch(/100 levels/);
  });

  test.each(["", "tools = ", "const tools = ", "tools: ", "curl -d '"])(
    "deep nesting after %j",
    async (lead) => {
      const text = `${lead}${"[".repeat(20_000)}${"]".repeat(20_000)}${lead.startsWith("curl") ? "'" : ""}`;
      expect((await refused(text)).message).toMatch(/100 levels/);
    },
  );

  test.each(["tools = ", "const tools = ", "tools: "])("too many values after %j", async (lead) => {
    expect((await refused(`${lead}[${"0,".repeat(500_000)}]`)).message).toMatch(/500,000 .* as JSON/);
  });

  test("a crowded list deep in a schema does not grow a hundredfold with its indents", async () => {
    const text = `{"name":"a","parameters":{"examples":${"[".repeat(90)}${"0,".repeat(5000)}0${"]".repeat(90)}}}`;
    expect((await imported(text)).board.tools[0].source).toBe(text);
  });

  test("tools and bytes", async () => {
    expect((await imported(tools(MAX_TOOLS))).board.tools).toHaveLength(MAX_TOOLS);
    expect((await refused(tools(MAX_TOOLS + 1))).message).toMatch(/2,000 tools/);
    expect((await refused(" ".repeat(MAX_BYTES + 1))).message).toMatch(/32 MB/);
  });
});

describe("no text makes it throw", () => {
  const holds = async (text: string): Promise<void> => {
    const outcome = await importText(text);
    const span = outcome.ok ? outcome.value.locate(0, ["parameters"]) : outcome.error;
    expect(span.offset).toBeGreaterThanOrEqual(0);
    expect(span.offset).toBeLessThanOrEqual(text.length);
    if (outcome.ok) expect(openBoard(JSON.parse(boardText(outcome.value.board))).ok).toBe(true);
    else expect(outcome.error.message).not.toContain("SECRET");
  };
  const token = fc.constantFrom(
    ..."{}[](),:'\"`\\\n\t #$*&!|<>-=.@%?0“\u00a0",
    ...[
      "```\n",
      "curl -d ",
      "tools = ",
      "const a = ",
      "name: ",
      "<<E\n",
      "/*",
      "//",
      '"""',
      "f'",
      "$(",
      "---\n",
    ],
  );

  test("arbitrary text", () =>
    fc.assert(
      fc.asyncProperty(
        fc.string({
          unit: fc.oneof(token, token, fc.string({ unit: "binary", maxLength: 2 })),
          maxLength: 30,
        }),
        holds,
      ),
      {
        seed: 1,
        numRuns: 2000,
      },
    ));

  test("a case with edits", () => {
    const edit = fc.tuple(fc.nat(2000), fc.nat(12), fc.oneof(token, fc.constant("")));
    const edited = fc.tuple(
      fc.constantFrom(...names.map(caseText)),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
    );
    return fc.assert(
      fc.asyncProperty(edited, ([text, edits]) =>
        holds(
          edits.reduce(
            (now, [at, cut, added]) =>
              now.slice(0, at % now.length) + added + now.slice((at % now.length) + cut),
            text,
          ),
        ),
      ),
      { seed: 2, numRuns: 2000 },
    );
  });

  test("arbitrary values under the names that requests use", () => {
    const word = fc.constantFrom(
      ...`messages input contents tools role content parts type function name arguments tool_calls id tool_call_id
        call_id system user assistant tool model function_call function_call_output tool_use tool_result reasoning
        functionCall functionResponse parameters tool_choice text source __proto__ constructor`.split(/\s+/),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(word, fc.constantFrom(null, 1, true, "")),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(word, tie("value"), { maxKeys: 4 }),
      ),
    }));
    const messages = fc.array(fc.tuple(word, fc.dictionary(word, value, { maxKeys: 3 })), { maxLength: 4 });
    return fc.assert(
      fc.asyncProperty(fc.constantFrom("messages", "input", "contents"), messages, (field, list) =>
        holds(JSON.stringify({ model: "m", [field]: list.map(([role, rest]) => ({ role, ...rest })) })),
      ),
      { seed: 3, numRuns: 1500 },
    );
  });
});
