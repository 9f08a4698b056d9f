// A slip of the hand must cost nothing and lose nothing.
import { App, board, tool } from "./support/app";
import { openReply } from "./support/model-server";
import { expect, test } from "./support/test";

test("a double click sends once, and stops without sending", async ({ app, server }) => {
  server.reply(openReply(), openReply());
  await app.connect(server);
  await app.button("Send").dblclick();
  await expect.poll(() => server.requests.length).toBe(1);
  await app.message.fill("Not yet");
  await app.button("Stop").dblclick({ delay: 150 });
  await expect(app.replies).toContainText("Stopped");
  await app.button("Run again").dblclick({ delay: 150 });
  await expect(app.replies).toContainText("2/2");
  await expect(app.message).toHaveValue("Not yet");
  await expect.poll(() => server.requests.length).toBe(2);
});

test("a stray key sends nothing: not at a pause, not from the tests, not after a refused step", async ({
  app,
  server,
}) => {
  await app.connect(server);
  await app.check("Step mode").check();
  await app.send();
  await expect(app.button("Step")).toBeVisible();
  await app.page.keyboard.press("Space");
  await app.tab("Settings");
  await app.box("Extra request fields").fill("{");
  await app.click("Step");
  await expect(app.page.getByText("Nothing was sent")).toBeVisible();
  await app.box("Extra request fields").clear();
  await app.send("Again");
  await expect(app.button("Step")).toBeVisible();
  await app.tab("Tests");
  await app.box("Trials of each").press("ControlOrMeta+Enter");
  await app.tab("Transcript");
  await expect(app.button("Step")).toBeVisible();
  expect(server.requests).toEqual([]);
});

test("a typed result that a mock replaced comes back, and an undone reply leaves its call waiting", async ({
  app,
}) => {
  await app.send();
  await app.box("Result").fill("Long and careful");
  await app.click("Write this reply yourself");
  await app.click("Remove call");
  await app.box("Text").fill("No call after all.");
  await app.click("Add this turn");
  await app.click("Undo");
  await expect(app.box("Result")).toHaveValue("Long and careful");
  await app.click("Use mock");
  await expect(app.replies).toHaveCount(2);
  await app.click("Undo");
  await expect(app.box("Edited answer")).toHaveValue("Long and careful");
});

test("tabbing through the page passes the editor without editing it", async ({ app }) => {
  await expect(app.editor("Tool definition")).toBeVisible();
  await app.button("Delete tool").focus();
  for (let press = 0; press < 2; press++) await app.page.keyboard.press("Tab");
  await expect(app.page.getByRole("button", { name: /^OpenAI:/ })).toBeFocused();
});

test("an emptied cap returns to what it was", async ({ app }) => {
  await app.tab("Settings");
  await app.box("Token cap").press("End");
  for (let digit = 0; digit < 6; digit++) await app.page.keyboard.press("Backspace");
  await app.page.keyboard.press("Tab");
  await expect(app.box("Token cap")).toHaveValue("500000");
});

test("an edited request belongs to its place in the conversation, and the keyboard can leave it", async ({
  app,
}) => {
  await app.tab("Request");
  await app.click("Edit the next request");
  await app.paste("Request to send", '{"stale": true}');
  await app.page.keyboard.press("Escape");
  await app.page.keyboard.press("Tab");
  await expect(app.button("Discard my edits")).toBeFocused();
  await app.click("Close");
  await app.roundTrip();
  await app.click("Edit the next request");
  await expect(app.editor("Request to send")).toContainText("messages");
});

test("undoing a board's deletion brings back its trials", async ({ app }) => {
  await app.tab("Tests");
  await app.click("Run tests");
  await expect(app.button("1 of 1 passed")).toHaveCount(4);
  await app.openBoards();
  await app.button("Delete").dblclick();
  await expect(app.button("1 of 1 passed")).toHaveCount(0);
  await app.click("Undo");
  await expect(app.button("1 of 1 passed")).toHaveCount(4);
});

test("a second tab does not take a live reply for an interrupted one, or revive a forgotten key", async ({
  app,
  server,
  context,
  callboard,
}) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server, { key: "sk-secret-0123456789" });
  await app.openEndpoint();
  const remember = app.dialog.getByRole("checkbox", { name: /^Remember/ });
  await remember.check();
  const other = new App(await context.newPage());
  await other.open(callboard.origin);
  await remember.uncheck();
  await app.click("Done");
  await other.openEndpoint();
  await expect(other.dialog.getByLabel("API key")).toHaveValue("");
  await other.click("Done");

  await app.send();
  await reply.write({ content: "Slowly" });
  await app.page.waitForTimeout(1000);
  await expect(other.replies).toHaveCount(0);
  await reply.write({}, "stop");
  await reply.end();
  await expect(other.replies).toContainText("Slowly");
});

test("ids that objects have as methods are only ids, and an edited request shows in the preview", async ({
  app,
}) => {
  const turns = [
    {
      kind: "raw",
      id: "r",
      parent: null,
      api: "chat",
      edited: true,
      body: { model: "dear", n: 50, messages: [] },
    },
    { kind: "user", id: "constructor", parent: null, text: "Go" },
    {
      kind: "model",
      id: "m",
      parent: "constructor",
      calls: [{ id: "toString", serverId: "a", name: "run", arguments: "{}" }],
    },
  ];
  await app.pick(board({ tools: [tool("run")], turns, head: "m" }));
  await expect(app.dialog.getByRole("region", { name: "Preview" })).toContainText(
    /"model": "dear",\s+"n": 50/,
  );
  await app.click("Open");
  await expect(app.box("Result")).toHaveValue("");
  await expect(app.box("Edited text")).toBeHidden();
});

test("a double click's second click does not press the button that the first put there", async ({
  app,
  page,
}) => {
  await app.import(board({ tools: [tool("wipe", {}, { sideEffects: true })] }));
  await app.send("Call wipe");
  await app.click("Approve");
  await app.button("Return an error").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await app.box("Result").fill("Wiped.");
  await app.click("Return result");
  await expect(app.replies.last()).toContainText("Wiped.");
});
