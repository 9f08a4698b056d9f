import { expect, test } from "vitest";
import { APIS, newBoard, newTool } from "../board/format";
import { newEndpoint } from "../endpoint/endpoint";
import { starter } from "../tests/testing/boards";
import { exportProgram, LANGUAGES } from "./program";
import { awkwardBoard } from "./testing/awkward-board";
import { execute } from "./testing/execute";
import { describePrograms, saveProgram } from "./testing/program-suite";

describePrograms("typescript", [process.execPath, "--import", "tsx"]);

test("TypeScript programs pass a strict type check", async () => {
  const choices = [
    { mode: "named", name: "cancel_order" },
    { mode: "subset", names: ["cancel_order"], required: true },
  ];
  const boards = [starter, awkwardBoard, ...choices.map((toolChoice) => ({ ...starter, toolChoice }))];
  const paths = APIS.flatMap((api) => [
    ...boards.map((board) => saveProgram(board, newEndpoint("openai", { api }), "typescript")),
    saveProgram(starter, newEndpoint("groq", { api, headers: { "X-Team": "a" } }), "typescript"),
  ]);
  const flags =
    "--ignoreConfig --noEmit --strict --noUncheckedIndexedAccess --skipLibCheck --module nodenext --types node";
  const { status, stdout } = await execute(["node_modules/.bin/tsc", ...flags.split(" "), ...paths]);
  expect([stdout, status]).toEqual(["", 0]);
});

test.each(LANGUAGES)("%s names a provider's own URL and key variable, and no other", (language) => {
  const { value } = exportProgram(starter, newEndpoint("groq"), language);
  expect(value).toContain('"https://api.groq.com/openai/v1"');
  expect(new Set(value.match(/\w+_API_KEY/g))).toEqual(new Set(["GROQ_API_KEY"]));
  const moved = exportProgram(
    starter,
    newEndpoint("openai", { baseUrl: "https://example.com/v1" }),
    language,
  );
  expect(new Set(moved.value.match(/\w+_API_KEY/g))).toEqual(new Set(["CALLBOARD_API_KEY"]));
});

test("says what a language cannot hold or check", () => {
  const source = `{"name": "f", "parameters": {"properties": {
    "id": {"type": "integer", "maximum": 9223372036854775807}, "at": {"type": "string", "format": "date"},
    "pair": {"type": "array", "items": [{"type": "number"}, {"type": "string"}]}}}}`;
  const [typescript, python] = LANGUAGES.map(
    (language) =>
      exportProgram(newBoard({ tools: [newTool(source)] }), newEndpoint("practice"), language).value,
  );
  expect(typescript).toContain("will round them: 9223372036854775807.");
  expect(python).toContain("Field(le=9223372036854775807)");
  expect(python).toContain("# Not checked here: format, items.");
});

test("references that multiply give a program of bounded size", () => {
  const next = (i) => ({ $ref: `#/$defs/${i + 1}` });
  const $defs = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [i, { anyOf: [next(i), next(i)] }]));
  const tools = [newTool({ name: "f", parameters: { properties: { a: next(0) }, $defs } })];
  expect(exportProgram(newBoard({ tools }), newEndpoint("practice"), "python").value).toContain(
    "    a: Any = None\n",
  );
});

test.each([
  [[], "at least one enabled tool"],
  [[newTool('{"name": "half')], "half is broken"],
])("refuses a board that could not make a call", (tools, words) => {
  expect(exportProgram(newBoard({ tools }), newEndpoint("practice"), "python").error).toContain(words);
});
