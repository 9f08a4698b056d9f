import { expect, test } from "vitest";
import { answerWith, serve } from "../../cli/testing/run-command";
import { APIS } from "../board/format";
import { conversation } from "../board/turns";
import { newEndpoint } from "../endpoint/endpoint";
import { importText } from "../import/import-text";
import { sendMessage } from "../loop/moves";
import { starter } from "../tests/testing/boards";
import { buildRequest, setupOf } from "../wire/request";
import { curlCommand } from "./curl";
import { AWKWARD_TEXT } from "./testing/awkward-board";
import { execute, practice } from "./testing/execute";

const board = sendMessage({ ...starter, system: `${AWKWARD_TEXT} $HOME $(id)`.repeat(3000) }, starter.draft);
const bodyFor = (endpoint) =>
  buildRequest(setupOf(board, endpoint, board.toolChoice), conversation(board)).body;

test.each(APIS)("sends a large, awkward %s request exactly, with secrets from variables", async (api) => {
  const { url, received } = await serve(answerWith(practice));
  const headers = { "X-`id`'s": "typed-header" };
  const endpoint = newEndpoint("custom", { api, baseUrl: url, key: "typed-key", headers });
  const command = curlCommand(endpoint, bodyFor(endpoint));
  expect(command).not.toMatch(/typed-/);
  const { stdout } = await execute(["sh"], { CALLBOARD_API_KEY: "key", HEADER_X__ID__S: "a b" }, command);
  expect(stdout).toContain("get_order_status");
  expect(received[0].body).toBe(`${bodyFor(endpoint)}\n`);
  expect(received[0].headers).toMatchObject({ authorization: "Bearer key", "x-`id`'s": "a b" });
});

test("a line of the body cannot end it early", () => {
  expect(curlCommand(newEndpoint("practice"), "{\nJSON\n}")).toMatch(/<<'JSON_'\n\{\nJSON\n\}\nJSON_$/);
});

test.each([
  [newEndpoint("openai"), /api\.openai\.com\/v1\}\/responses".*Bearer \$OPENAI_API_KEY"/s],
  [
    newEndpoint("azure", { baseUrl: "https://example.com/v1/" }),
    /v1\/responses'.*"api-key: \$AZURE_OPENAI_API_KEY"/s,
  ],
  [newEndpoint("groq", { baseUrl: "https://example.com/v1" }), /Bearer \$CALLBOARD_API_KEY"/],
  [newEndpoint("practice"), /^curl 'http:\/\/127\.0\.0\.1:4747\/v1\/chat\/completions'[^$]*$/],
])("names the address and its own key", (endpoint, form) => {
  expect(curlCommand(endpoint, "{}")).toMatch(form);
});

test("Import reads the command back", async () => {
  const endpoint = newEndpoint("openai");
  const imported = await importText(curlCommand(endpoint, bodyFor(endpoint)));
  expect(imported.value.board.system).toBe(board.system);
});
