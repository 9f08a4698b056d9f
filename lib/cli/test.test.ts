// These run the built command.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { execute, practice } from "../engine/export/testing/execute";
import { starter } from "../engine/tests/testing/boards";
import { errorResponse } from "../engine/wire/error-response";
import { answerWith, runCommand, serve, startCommand } from "./testing/run-command";

// Made in a hook, since none runs to remove it when a filter skips every test here.
const folder = join(tmpdir(), `callboard-${randomUUID()}`);
const whole = join(folder, "whole.json");
const oneTest = join(folder, "one.json");
const noTests = join(folder, "none.json");

function saved(path, fields) {
  writeFileSync(path, JSON.stringify({ ...starter, ...fields }));
  return path;
}

beforeAll(() => {
  mkdirSync(folder);
  saved(whole, {});
  saved(oneTest, { tests: starter.tests.slice(0, 1) });
  saved(noTests, { tests: [] });
  return () => rmSync(folder, { recursive: true });
});

const callboard = (...args) => runCommand(args);

/** The practice model, except that every fourth trial goes to `other`. */
function oneInFour(other) {
  let trials = 0;
  return serve(
    answerWith((url, init) => {
      const isFirst = JSON.parse(init.body).messages.at(-1).role === "user";
      return isFirst && ++trials % 4 === 0 ? other(url, init) : practice(url, init);
    }),
  );
}

test("the starter passes, with the cost first and the results alone on standard output", async () => {
  const { code, stdout, stderr } = await callboard(
    "test",
    whole,
    "--provider",
    "practice",
    "--trials",
    "3",
    "--json",
  );
  expect(stderr).toMatch(/^Running 12 trials on practice: at most 120 requests\.\n.*12 of 12 done/s);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { passed: true, summary: { trials: 12, passed: 12 } },
  ]);
});

test("--min-pass-rate is the bar, and a miss shows expected, actual and the transcript", async () => {
  const { url } = await oneInFour((path, { body }) =>
    practice(path, { body: body.replace('"m"', '"practice-no-call"') }),
  );
  const run = (rate) =>
    callboard("test", oneTest, "--base-url", url, "--model", "m", "--trials", "4", "--min-pass-rate", rate);
  expect(await run("0.75")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("3 of 4 passed, 75% (30–95%)"),
  });
  const { code, stdout } = await run("0.8");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /Expected: Calls only get_order_status\n +Actual: +No call.*\| You: Where is order/s,
  );
});

test("a failed request is an error in JUnit, not a failure of the model, and keeps CI red", async () => {
  const { url } = await oneInFour(async () => errorResponse(500, "Overloaded"));
  const junit = join(folder, "reports", "errors.xml");
  const flags = ["--base-url", url, "--trials", "4", "--retries", "0", "--junit", junit];
  const { code, stdout } = await callboard("test", oneTest, ...flags);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/3 of 3 passed.*1 failed request/)]);
  expect(readFileSync(junit, "utf8")).toMatch(/tests="1" failures="0" errors="1".*<error .*Overloaded/s);
});

test("Ctrl+C reports the trials that had finished, and is never a pass", async () => {
  const { url, received } = await serve((request, response) =>
    received.length > 4 ? command.interrupt() : answerWith(practice)(request, response),
  );
  const command = startCommand(["test", oneTest, "--base-url", url, "--trials", "9", "--concurrency", "1"]);
  expect(await command.ended).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/INCONCLUSIVE.*2 of 2 passed/s),
    stderr: expect.stringContaining("Stopped after 2 of 9 trials."),
  });
});

test("text stays text in JUnit and on the terminal", async () => {
  const name = '"><b>&]]>\u001b[2J\u0000\ud800';
  const tests = [{ name, messages: [name], expectations: [{ kind: "answer", contains: name }] }];
  const junit = join(folder, "awkward.xml");
  const { stdout } = await callboard(
    "test",
    saved(join(folder, "awkward.json"), { name, tests }),
    "--provider",
    "practice",
    "--junit",
    junit,
  );
  const xml = readFileSync(junit, "utf8");
  expect(xml).toContain(' name="&#34;&#62;&#60;b&#62;&#38;]]&#62;\ufffd[2J\ufffd\ufffd"');
  expect(xml).not.toContain("<b>");
  expect(xml + stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test.each([
  [[noTests, "--provider", "practice"], "has no tests"],
  [[oneTest], "Name a server"],
  [[oneTest, "--provider", "practice", "--min-pass-rate", "90"], "from 0 to 1"],
  [[oneTest, "--provider", "practice", "--trials", "0"], "from 1 to 10000"],
  [[oneTest, "--provider", "practice", "--junit", folder], "Cannot write"],
])("unusable input is exit status 2, before any trial: %#", async (args, words) => {
  const { code, stdout, stderr } = await callboard("test", ...args);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(words)]);
  expect(stderr).not.toContain("Running");
});

test("convert's curl command sends the board's draft", async () => {
  const { url, received } = await serve(answerWith(practice));
  const { stdout } = await callboard("convert", whole, "--to", "curl", "--model", "m");
  await execute(["sh"], { OPENAI_BASE_URL: url, OPENAI_API_KEY: "key" }, stdout);
  expect(JSON.parse(received[0].body)).toMatchObject({
    model: "m",
    messages: [{ role: "system" }, { content: starter.draft }],
  });
});

test.each([
  [["--to", "python"], /chat\.completions\.create/],
  [["--to", "typescript", "--api", "responses", "--model", "m"], /MODEL = "m".*responses\.create/s],
  [["--to", "python", "--provider", "groq"], /GROQ_API_KEY.*api\.groq\.com/s],
])("convert %j", async (flags, form) => {
  expect((await callboard("convert", whole, ...flags)).stdout).toMatch(form);
});
