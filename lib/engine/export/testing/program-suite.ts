// What every exported program must do, whatever its language. Each test really runs one.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answerWith, serve } from "../../../cli/testing/run-command";
import { APIS, type Api, type Board } from "../../board/format";
import { type Endpoint, type Fetch, newEndpoint } from "../../endpoint/endpoint";
import { fingerprint } from "../../id";
import type { JsonObject } from "../../json/value";
import { type ScriptedCall, scripted } from "../../testing/script";
import { starter } from "../../tests/testing/boards";
import { toolLabel } from "../../tools/definition";
import { buildRequest, setupOf } from "../../wire/request";
import { asChatRequest } from "../../wire/translate";
import { exportProgram, type Language } from "../program";
import { AWKWARD_ARGUMENTS, AWKWARD_TEXT, awkwardBoard } from "./awkward-board";
import { execute, practice } from "./execute";

/** Writes the program inside the project, where it finds its packages. */
export function saveProgram(
  board: Board,
  endpoint: Endpoint,
  language: Language,
  edit = (text: string) => text,
): string {
  const program = exportProgram(board, endpoint, language);
  if (!program.ok) throw new Error(program.error);
  const text = edit(program.value);
  const path = `.cache/programs/agent_${fingerprint(text)}.${language === "python" ? "py" : "ts"}`;
  mkdirSync(".cache/programs", { recursive: true });
  writeFileSync(path, text);
  return path;
}

type Options = {
  board?: Partial<Board>;
  model?: string;
  prompt?: string;
  fetch?: Fetch;
  typed?: string;
  edit?: (text: string) => string;
};

const resultsIn = (request: JsonObject): string[] =>
  (asChatRequest(request).messages as { role: string; content: string }[])
    .filter(({ role }) => role === "tool")
    .map(({ content }) => content);
const errorOf = (result = ""): string | undefined => /"error": ?"(\w+)"/.exec(result)?.[1];
const status = (id: number): ScriptedCall[] => [["get_order_status", { order_id: `ORD-10000${id}` }]];

export function describePrograms(language: Language, command: string[]): void {
  describe.each(APIS)(`a ${language} program for %s`, (api: Api) => {
    async function run({ board, model = "practice", prompt = starter.draft, fetch, typed, edit }: Options) {
      const { url, received } = await serve(answerWith(fetch ?? practice));
      const path = saveProgram(
        { ...starter, ...board },
        newEndpoint("practice", { api, model }),
        language,
        edit,
      );
      const ended = await execute(
        [...command, path, prompt],
        { OPENAI_BASE_URL: url, OPENAI_API_KEY: "key" },
        typed,
      );
      const requests = received.map(({ body }) => JSON.parse(body));
      return { ...ended, requests, results: resultsIn(requests.at(-1) ?? {}) };
    }

    test("answers from the sample result, and logs the call with its result's size", async () => {
      const { status, stdout, stderr, requests, results } = await run({});
      expect(stdout).toContain("Parcel Post");
      expect(stderr).toMatch(new RegExp(`get_order_status.*ORD-987321.* ${results[0]?.length} characters`));
      expect([status, requests.length, requests[0].tool_choice]).toEqual([0, 2, "auto"]);
    });

    test.each([
      ["invalid-arguments", "invalid_arguments"],
      ["broken-json", "broken_json"],
      ["unknown-tool", "unknown_tool"],
    ])("returns an error for %s, and the model recovers", async (misbehaviour, error) => {
      const { status, stdout, results } = await run({ model: `practice-${misbehaviour}` });
      expect(results.map(errorOf)).toEqual([error, undefined]);
      expect([status, stdout]).toEqual([0, expect.stringContaining("Parcel Post")]);
    });

    test.each([
      ["a repeated call", { model: "practice-endless" }, 3, "repeated"],
      [
        "the round cap",
        { fetch: scripted(...[1, 2, 3, 4, 5].map(status)), board: { caps: { ...starter.caps, rounds: 4 } } },
        4,
        "4 rounds",
      ],
      ["the token cap", { board: { caps: { ...starter.caps, tokens: 10 } } }, 1, "tokens"],
    ])("stops at %s with no further request", async (_, options, count, reason) => {
      const { status, stderr, requests } = await run(options);
      expect([status, requests.length]).toEqual([1, count]);
      expect(stderr).toMatch(new RegExp(`Stopped.*${reason}`));
    });

    test("asks before each side effect, and takes silence for no", async () => {
      const calls = [1, 2, 3].map((id): ScriptedCall => ["cancel_order", { order_id: `ORD-10000${id}` }]);
      const { status, results } = await run({ fetch: scripted(calls, "Done."), typed: "n\ny\n" });
      expect([status, ...results.map(errorOf)]).toEqual([0, "denied", undefined, "denied"]);
    });

    test("returns a tool's exception as its result, and forces a call in the first round only", async () => {
      const raise = language === "python" ? 'raise OSError("disk full")' : 'throw new Error("disk full");';
      const { status, requests, results } = await run({
        board: { toolChoice: { mode: "required" } },
        edit: (text) => text.replace(/(#|\/\/) TODO.*/, raise),
      });
      expect([status, errorOf(results[0]), results[0]]).toEqual([
        0,
        "tool_failed",
        expect.stringContaining("disk full"),
      ]);
      expect(requests.map((request) => request.tool_choice)).toEqual(["required", "auto"]);
    });

    test("keeps awkward names and texts as data", async () => {
      const names = awkwardBoard.tools.slice(0, -2).map(({ source }) => toolLabel(source));
      const calls = names.map((name): ScriptedCall => [name, AWKWARD_ARGUMENTS]);
      const fetch = scripted(
        [...calls, ["nothing", ""], ["main", { ...AWKWARD_ARGUMENTS, from: 1 }]],
        "Done.",
      );
      const { stdout, stderr, requests, results } = await run({ board: awkwardBoard, fetch, prompt: "Go" });
      expect([stdout, stderr]).toEqual(["Done.\n", expect.not.stringContaining("Warning")]);
      expect(results.slice(0, -2)).toEqual(names);
      expect(results.slice(-2).map(errorOf)).toEqual([undefined, "invalid_arguments"]);
      const sent = buildRequest(
        setupOf(awkwardBoard, newEndpoint("practice", { api }), { mode: "auto" }),
        [],
      );
      expect(JSON.stringify(requests.at(-1).tools)).toBe(JSON.stringify(sent.json.tools));
      expect(asChatRequest(requests[0]).messages).toMatchObject([
        { content: AWKWARD_TEXT },
        { content: "Go" },
      ]);
      expect(requests[0]).toMatchObject({ temperature: 0, metadata: { note: AWKWARD_TEXT } });
      expect(requests[0].stream).toBeFalsy();
    });

    test("validates nested, recursive and constrained arguments", async () => {
      const root = { name: "a", children: [{ name: "b" }] };
      const valid = [
        { root },
        { root, count: 10, code: "ABC", letters: "é", unit: null, either: [1, 2.5, null], scores: { a: 1 } },
        { root, both: { name: "a", weight: 1 }, endless: [["a"]] },
      ];
      const invalid = [
        {},
        { root: { name: "a", children: [{}] } },
        ...[
          { count: 11 },
          { count: "3" },
          { code: "XY" },
          { unit: "k" },
          { either: "a" },
          { scores: { a: "1" } },
          { both: root },
          { other: 1 },
        ].map((more) => ({ root, ...more })),
      ];
      const calls = [...valid, ...invalid].map((args): ScriptedCall => ["tree", args]);
      const { results } = await run({ board: awkwardBoard, fetch: scripted(calls, "Done.") });
      expect(results.map((result) => errorOf(result) ?? result)).toEqual([
        ...valid.map(() => '{"id": 12345678901234567890}'),
        ...invalid.map(() => "invalid_arguments"),
      ]);
    });

    test("sends another server its own key and headers, and never OpenAI's key", async () => {
      const { url, received } = await serve(answerWith(practice));
      const endpoint = newEndpoint("azure", {
        api,
        baseUrl: url,
        key: "typed-key",
        headers: { "X-Team": "typed-team" },
      });
      const path = saveProgram(starter, endpoint, language);
      expect(readFileSync(path, "utf8")).not.toMatch(/typed-key|typed-team|\bOPENAI_API_KEY/);
      const env = { OPENAI_API_KEY: "openai-key", HEADER_X_TEAM: "team" };
      const keyless = await execute([...command, path, starter.draft], env);
      expect([keyless.status, keyless.stderr, received]).toEqual([1, "Set AZURE_OPENAI_API_KEY.\n", []]);
      await execute([...command, path, starter.draft], { ...env, AZURE_OPENAI_API_KEY: "azure-key" });
      expect(received[0]?.headers).toMatchObject({ authorization: "Bearer azure-key", "x-team": "team" });
    });
  });
}
