import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import OpenAI from "openai";
import { App } from "./support/app";
import { COMMAND, newFolder, startCallboard, startPlainServer } from "./support/callboard";
import { calls, fails, openReply, says, startModelServer } from "./support/model-server";
import { expect, test } from "./support/test";

const KEY = "sk-secret-0123456789";

test("models are searched in the server's list, and a listed price shows as money", async ({
  app,
  server,
}) => {
  server.models.push({ id: "priced-one", pricing: { prompt: "0.001", completion: "0.01" } });
  await app.connect(server, { model: "" });
  await app.openEndpoint();
  await app.select("Model").pressSequentially("pri");
  await expect(app.page.getByRole("listbox").getByRole("option")).toHaveText(["priced-one"]);
  await app.page.getByRole("option", { name: "priced-one" }).click();
  await app.click("Done");
  await app.send();
  await expect(app.replies).toContainText("~$0.39");
  expect(server.requests[0].body.model).toBe("priced-one");
});

test("Test connection tells the address, the key and tool calling apart", async ({ app, server }) => {
  const marks = app.page.getByRole("list", { name: "Test's findings" }).getByRole("img");
  const tested = async (...expected) => {
    await app.click("Test connection");
    await expect.poll(() => marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel))).toEqual(expected);
  };
  await app.connect(server);
  await app.openEndpoint();
  server.reply(
    fails(401, { message: "Wrong key" }),
    says("It is noon."),
    calls(["get_time", { city: "Paris" }]),
  );
  await tested("Fine", "Error", "Note");
  await tested("Fine", "Fine", "Error");
  await tested("Fine", "Fine", "Fine");
  server.stop();
  await tested("Error", "Note", "Note");
});

test("a key lasts for the tab unless remembered, and is dropped when the origin changes", async ({
  app,
  server,
  context,
  callboard,
}) => {
  const keyIn = async (some) => {
    await some.openEndpoint();
    return some.dialog.getByLabel("API key");
  };
  const newTab = async () => {
    const other = new App(await context.newPage());
    await other.open(callboard.origin);
    return other;
  };
  await app.connect(server, { key: KEY });
  await app.reload();
  await expect(await keyIn(app)).toHaveValue(KEY);
  await expect(await keyIn(await newTab())).toHaveValue("");
  await app.dialog.getByRole("checkbox", { name: /^Remember/ }).check();
  await expect(await keyIn(await newTab())).toHaveValue(KEY);
  await app.dialog.getByText("Headers and timeout").click();
  await app.box("Extra headers").fill("X-Team: blue");
  await app.box("Base URL").fill(`${server.url}/other`);
  await expect(app.dialog.getByLabel("API key")).toHaveValue(KEY);
  await app.box("Base URL").fill("http://127.0.0.1:1/v1");
  await expect(app.dialog.getByLabel("API key")).toHaveValue("");
  expect(await app.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toMatch(
    /sk-secret|blue/,
  );
});

test("failures look unlike each other, quote the server, and lose nothing", async ({ app, server }) => {
  await app.connect(server, { key: KEY });
  server.reply(
    fails(401, { message: `Incorrect key ${KEY}` }),
    fails(404, { message: "No such model" }),
    fails(429, { message: "Pay up", code: "insufficient_quota" }),
  );
  await app.send();
  for (const shown of [
    /Key refused · HTTP 401Incorrect key \[redacted\]/,
    /Not found · HTTP 404No such model/,
    /Out of quota · HTTP 429Pay up/,
  ]) {
    await expect(app.replies).toContainText(shown);
    await app.click("Retry");
  }
  await expect(app.replies).toContainText("Done.");
  expect(server.requests.map(({ text }) => text)).toEqual(Array(4).fill(server.requests[0].text));
});

test("a connection that breaks keeps what arrived, and is not retried", async ({ app, server }) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server);
  await app.send();
  await reply.write({ content: "So far" });
  await expect(app.replies).toContainText("So far");
  server.stop();
  await expect(app.replies).toContainText(/So far.*Reply interrupted/);
  await expect(app.button("Retry")).toBeVisible();
});

test("a rate limit is retried twice, with a countdown", async ({ app, server }) => {
  await app.connect(server);
  server.reply(
    ...["2", "0", "0"].map((wait) => fails(429, { message: "Slow down" }, { "retry-after": wait })),
  );
  await app.send();
  await expect(app.replies).toContainText(/Retry 1 of 2 in \d s/);
  await expect(app.replies).toContainText("Rate limited · HTTP 429");
  expect(server.requests).toHaveLength(3);
});

test("an error links to the tool that it blames, and its remedy is one click", async ({ app, server }) => {
  await app.connect(server);
  server.reply(
    fails(400, { message: "Invalid schema", param: "tools[2].function.parameters" }),
    fails(400, { message: "Use /v1/responses for tools with this model." }),
    fails(400, { message: "Enough" }),
  );
  await app.send();
  await app.tab("Reply");
  await expect(app.inspector).toContainText('"param":"tools[2].function.parameters"');
  await app.click("cancel_order", app.transcript);
  await expect(app.editor("Tool definition")).toContainText("cancel_order");
  await app.click("Retry");
  await app.click("Use the Responses API");
  await expect(app.replies).toContainText("Enough");
  expect(server.requests[2]).toMatchObject({ path: "/v1/responses", body: { store: false } });
});

test("a conversation goes on across APIs and servers", async ({ app, callboard }) => {
  await app.send();
  await expect(app.box("Result")).toBeVisible();
  await app.connect({ url: `${callboard.origin}/v1` }, { model: "practice" });
  await app.openEndpoint();
  await app.choose("Responses");
  await app.click("Done");
  await app.click("Use mock");
  await expect(app.replies.last()).toContainText(/shipped.*status: completed/);
});

test("a program can use the practice model at /v1", async ({ callboard }) => {
  const client = new OpenAI({ baseURL: `${callboard.origin}/v1`, apiKey: "any" });
  const fn = {
    name: "get_weather",
    parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
  };
  const content = "What is the weather in Oslo?";
  const chat = await client.chat.completions.create({
    model: "practice",
    messages: [{ role: "user", content }],
    tools: [{ type: "function", function: fn }],
  });
  const response = await client.responses.create({
    model: "practice",
    input: content,
    tools: [{ type: "function", ...fn }],
  });
  expect([chat.choices[0].message.tool_calls[0].function.arguments, response.output[0].arguments]).toEqual(
    Array(2).fill('{"city":"Oslo"}'),
  );
  expect((await client.models.list()).data[0].id).toBe("practice");
});

test("flags select the endpoint, and a key from .env.local needs the token and never reaches the page", async ({
  page,
  server,
  started,
}) => {
  const folder = newFolder();
  writeFileSync(join(folder, ".env.local"), `\uFEFFCALLBOARD_API_KEY="${KEY}"\r\n`);
  const callboard = await started(startCallboard(["--base-url", server.url, "--model", "large"], {}, folder));
  const app = new App(page);
  await app.open(callboard.origin);
  await app.send();
  await expect(app.replies).toContainText("needs its access token");
  expect(server.requests).toHaveLength(0);

  server.reply(says(`Your key is ${KEY}`));
  await page.goto(callboard.url);
  await expect(page).toHaveURL(`${callboard.origin}/`);
  await app.reload();
  await app.click("Retry");
  await expect(app.replies).toContainText("Your key is [redacted]");
  expect(server.requests[0]).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: "large" },
  });
});

test("a .env.local in UTF-16 is refused by name, not read as having no key", () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, ".env.local"), `\uFEFFCALLBOARD_API_KEY=${KEY}`, "utf16le");
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, "--port", "0"], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("UTF-16")]);
});

test("a busy port is an error, not a move", ({ callboard }) => {
  const { status, stderr } = spawnSync(
    process.execPath,
    [COMMAND, "--port", new URL(callboard.origin).port],
    { encoding: "utf8" },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("is in use")]);
});

test("a class on plain http uses the teacher's key within its allowance, and its own keys directly", async ({
  page,
  server,
  started,
}) => {
  const env = {
    CALLBOARD_BASE_URL: server.url,
    CALLBOARD_API_KEY: KEY,
    CALLBOARD_MODEL: "small",
    CALLBOARD_ACCESS_TOKEN: "class-of-2027",
    CALLBOARD_MAX_OUTPUT_TOKENS: "100",
    CALLBOARD_REQUEST_BUDGET: "2",
  };
  const { origin } = await started(startPlainServer(env));
  const app = new App(page);
  await app.open(`${origin.replace("127.0.0.1", "classroom.test")}/#token=class-of-2027`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  server.reply(calls(["estimate_shipping", { weight_kg: 1, speed: "express" }]));
  await app.send();
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.requests[1]).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { max_tokens: 100 },
  });
  expect(server.results()[0].content).toContain("cost_usd");
  await app.send("More");
  await expect(app.replies.last()).toContainText("budget of 2 requests is spent");

  await app.click("Share");
  await app.click("Copy link");
  const link = await app.box("Link").inputValue();
  await app.click("Close");
  await app.message.press("ControlOrMeta+V");
  await expect(app.message).toHaveValue(link);

  const own = await started(startModelServer({ cors: true }));
  await app.connect(own, { key: "sk-my-own-key" });
  await app.send("With my key");
  await expect(app.replies.last()).toContainText("Done.");
  expect(own.requests[0].headers).toMatchObject({
    authorization: "Bearer sk-my-own-key",
    origin: new URL(page.url()).origin,
  });
});

test("Test connection chooses a server's only model", async ({ app, server }) => {
  server.models = [{ id: "the-one" }];
  server.reply(calls(["get_time", { city: "Paris" }]));
  await app.openEndpoint();
  await app.click("Custom endpoint", app.page.getByRole("group", { name: "Add a provider" }));
  await app.box("Base URL").fill(server.url);
  await app.click("Test connection");
  await expect(app.dialog).toContainText("The model called the test tool.");
  await expect(app.select("Model")).toHaveValue("the-one");
  expect(server.requests.map(({ body }) => body.model)).toEqual(["the-one"]);
});
