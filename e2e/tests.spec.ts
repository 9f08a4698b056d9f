import { largeBoard } from "./support/large-board";
import { fails, openReply } from "./support/model-server";
import { expect, test } from "./support/test";

const results = (app) => app.page.getByRole("region", { name: "Results" });
const row = (app, name) => results(app).getByRole("row").filter({ hasText: name });

async function run(app) {
  await app.click("Run tests");
  await expect(results(app)).toBeVisible();
  await expect(app.button("Run tests")).toBeVisible();
}

test("a conversation is saved as a test, and a failure shows expected beside actual", async ({ app }) => {
  await app.roundTrip();
  await app.click("Save as test");
  await app.box("Name").fill("My test");
  await app.click("All tests");
  await run(app);
  await expect(row(app, "My test")).toContainText("1 of 1 passed");

  await app.page.getByRole("button", { name: /^My test/ }).click();
  await app.click("Add expectation");
  await app.select("Kind").last().selectOption("The answer contains");
  await app.box("Text").fill("shipped");
  await app.click("Add fault");
  await app.click("All tests");
  await run(app);
  await row(app, "My test").getByRole("button", { name: "0 of 1 passed" }).click();
  await expect(app.page.getByRole("row").filter({ hasText: 'The answer contains "shipped"' })).toContainText(
    "did not succeed",
  );
  await expect(app.call("get_order_status")).toContainText("tool_failed");
  await app.click("Go on from it in a new board");
  await expect(app.replies.last()).toContainText("did not succeed");
});

test("suggested tests run on the user's own tools", async ({ app }) => {
  await app.openBoards();
  await app.click("New board");
  await app.import({
    name: "get_weather",
    description: "Get the weather in a city.",
    parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
  });
  await app.tab("Tests");
  await app.click("Suggest tests");
  await expect(app.page.getByRole("region", { name: "The board's tests" }).getByRole("button")).toHaveCount(
    7,
  );
  await run(app);
  await expect(results(app).getByRole("button", { name: /of 1 passed/ })).toHaveCount(7);
});

test("variants are compared over trials, and the results survive a reload", async ({ app, server }) => {
  await app.connect(server);
  await app.openEndpoint();
  await app.dialog.getByRole("button", { name: "Practice model" }).click();
  await app.click("Done");
  await app.tab("Tests");
  const variant = (number) => app.page.getByRole("group", { name: `Variant ${number}` });
  await app.click("Add a variant");
  await app.select("tool_choice", variant(1)).selectOption("none");
  await app.click("Add a variant");
  await app.select("Endpoint", variant(2)).selectOption("Custom endpoint: small");
  await app.select("Change a tool", variant(2)).selectOption("get_order_status");
  await app.paste("Variant's definition", '{"name": "get_order_status", "description": "Vague."}');
  await app.box("Trials of each").fill("3");
  await expect(app.page.getByText(/^\d+ trials, at most \d+ requests$/)).toBeVisible();
  server.reply(fails(401, { message: "No" }));
  await run(app);
  expect(server.requests[0].body.tools[0].function.description).toBe("Vague.");
  for (const isReloaded of [false, true]) {
    if (isReloaded) await app.reload().then(() => app.tab("Tests"));
    await expect(row(app, "Pass rate").getByRole("cell")).toHaveText([
      /^100% \(\d+–100%\)$/,
      /^\d\d?% /,
      /^\d\d?% /,
    ]);
    await expect(row(app, "Failed requests").getByRole("cell")).toHaveText(["0", "0", "1"]);
  }
});

test("trials run a few at a time, and Stop ends them", async ({ app, server }) => {
  const replies = Array.from({ length: 10 }, openReply);
  server.reply(...replies);
  await app.connect(server);
  await app.tab("Tests");
  await app.box("Trials of each").fill("50");
  await app.click("Run tests");
  await expect(app.page.getByRole("progressbar")).toBeVisible();
  await expect.poll(() => server.requests.length).toBe(4);
  await app.click("Stop");
  await expect(results(app)).toContainText("stopped after");
  await expect.poll(() => replies.filter(({ isClosed }) => isClosed).length).toBe(4);
  expect(server.requests).toHaveLength(4);
});

test("the board exports as a program for the selected endpoint", async ({ app, server }) => {
  await app.connect(server);
  expect(await app.exported("TypeScript")).toMatch(/import OpenAI.*get_order_status/s);
  expect(await app.exported("Python")).toMatch(/pydantic.*def get_order_status/s);
  expect(await app.exported("curl")).toContain(`${server.url}/chat/completions`);
});

test("a test is run by itself from its editor, and the last run's results stay", async ({ app }) => {
  await app.roundTrip();
  await app.tab("Tests");
  await run(app);
  const rows = await results(app).getByRole("row").allTextContents();
  await app.tab("Transcript");
  await app.click("Save as test");
  await app.click("Run this test");
  await expect(app.select("Which trial")).toHaveText("Trial 1: passed");
  await app.click("The test");
  await app.click("All tests");
  await expect(results(app).getByRole("row")).toHaveText(rows);
});

test("a test saved from a long conversation shows its lists a page at a time", async ({ app }) => {
  await app.import(largeBoard(1));
  await app.click("Save as test");
  const fixtures = app.page.getByRole("group", { name: "Fixtures" });
  await expect(fixtures).toContainText("1–10 of 100");
  await app.click("Next page", fixtures);
  const tool = app.select("Tool", fixtures).first();
  await expect(tool).toHaveValue("tool_10");
  await tool.focus();
  await tool.selectOption("tool_127");
  await app.click("Add fixture");
  await expect(fixtures).toContainText("101–101 of 101");
  const saved = (await app.savedBoard()).tests[0].fixtures.map((fixture) => fixture.tool);
  expect([saved.length, ...saved.slice(9, 12)]).toEqual([101, "tool_9", "tool_127", "tool_11"]);
});

test("results are marked once the board differs from the one that they were run on", async ({ app }) => {
  await app.tab("Tests");
  await run(app);
  await app.reload();
  await app.tab("Tests");
  await expect(results(app)).toContainText("passed");
  await expect(results(app)).not.toContainText("has changed since");
  await app.check("Enable cancel_order").uncheck();
  await expect(results(app)).toContainText("the board has changed since");
  await app.check("Enable cancel_order").check();
  await expect(results(app)).not.toContainText("has changed since");
});
