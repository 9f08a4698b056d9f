import { calls, says } from "./support/model-server";
import { expect, test } from "./support/test";

const background = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundColor);

test("the chart splits each request, highlights a part, and a result shows what it has cost", async ({
  app,
}) => {
  await app.roundTrip();
  await app.message.fill("Thanks");
  const [, sent] = /(\d+) in/.exec(await app.replies.last().innerText());
  await expect(app.button(`Request 2: ${sent} tokens`)).toBeVisible();
  const result = app.call("get_order_status").locator("[data-part=results]");
  const plain = await background(result);
  await app.inspector.getByRole("button", { name: /^Results/ }).hover();
  await expect.poll(() => background(result)).not.toBe(plain);

  await app.page.waitForTimeout(600);
  const [, foreseen] = /~(\d+)/.exec(await app.page.getByText(/^Next request: /).innerText());
  await app.send();
  await expect(app.replies.nth(2)).toContainText(`${foreseen} in`);
  const [, size, total] = /~(\d+) tokens × 2 requests = ~(\d+) so far/.exec(
    await result.filter({ hasText: "so far" }).innerText(),
  );
  expect(Number(total)).toBe(2 * size);
});

test("the next request's size is calibrated to the server's count", async ({ app, server }) => {
  server.reply(says("Hi", { prompt_tokens: 1000, completion_tokens: 1 }));
  await app.connect(server);
  await app.send();
  await expect(app.page.getByText(/^Next request: ~1,0\d\d tokens/)).toBeVisible();
  await expect(app.page.getByRole("main")).not.toContainText("$0");
});

test("the wire shows the exact request, what changed, a curl command and the raw events", async ({
  app,
  server,
}) => {
  server.reply(calls(["get_order_status", { order_id: "ORD-987321" }]));
  await app.connect(server, { key: "sk-secret-0123456789" });
  await app.roundTrip();
  await app.box("System prompt").fill("Changed afterwards.");
  await app.click("Show the request", app.replies.last());
  await app.click("Copy JSON");
  await expect.poll(app.clipboard).toBe(server.requests[1].text);
  await app.click("Copy as curl");
  await expect.poll(app.clipboard).toContain("Bearer $CALLBOARD_API_KEY");
  await app.choose("Changes");
  await expect(app.inspector.getByRole("insertion").filter({ hasText: '"role": "tool"' })).toBeVisible();
  await app.reload();
  await app.tab("Reply");
  await expect(app.page.getByRole("region", { name: "Raw events" })).toContainText(
    /\d+ ms.*"content":"Done."/,
  );
});

test("a request edited by hand is checked live and sent as it stands", async ({ app }) => {
  await app.roundTrip();
  await app.tab("Request");
  await app.click("Copy JSON");
  await expect.poll(app.clipboard).toContain("tool_call_id");
  const request = JSON.parse(await app.clipboard());
  const [, , { tool_calls }] = request.messages;
  request.messages = request.messages.filter(({ role }) => role !== "assistant");
  await app.click("Edit the next request");
  await app.paste("Request to send", JSON.stringify(request, null, 2));
  await expect(app.page.getByRole("region", { name: "History check" })).toContainText(tool_calls[0].id);
  await app.click("Send as it stands");
  await expect(app.replies.last()).toContainText("Request refused · HTTP 400");
  await app.click("Undo");
  await expect(app.replies.last()).toContainText("shipped");
});

test("editing a message or a result, and regenerating, each make a branch that can be undone", async ({
  app,
}) => {
  await app.roundTrip();
  await app.click("Edit this answer");
  await app.box("Edited answer").fill('{"status": "lost"}');
  await app.click("Go on from here");
  await expect(app.replies.last()).toContainText("status: lost");
  await app.click("Undo");
  await expect(app.replies.last()).toContainText("status: shipped");
  await app.click("Next branch");
  await app.click("Regenerate", app.replies.last());
  await expect(app.replies.last()).toContainText(/2\/2.*status: lost/);
  await app.click("Edit this turn");
  await app.box("Edited text").fill("Where is order ORD-111111?");
  await app.box("Edited text").press("ControlOrMeta+Enter");
  await expect(app.call("get_order_status")).toContainText("ORD-111111");
  await app.click("Previous branch");
  await expect(app.replies.last()).toContainText("status: lost");
});

test("a person writes the model's turn, and its call is checked and run", async ({ app }) => {
  await app.roundTrip();
  await app.click("Write this reply yourself", app.replies.last());
  await app.box("Text").fill("One more thing.");
  await app.click("Add a call");
  await app.select("Tool").fill("estimate_shipping");
  await expect(app.box("Arguments")).toHaveValue(/weight_kg/);
  await app.click("Add this turn");
  await expect(app.replies.nth(1)).toContainText(/One more thing\..*valid.*cost_usd/);
});

test("a turn made with an older definition is marked, with the difference a click away", async ({ app }) => {
  await app.roundTrip();
  await expect(app.button("older definition")).toBeHidden();
  await app.paste("Tool definition", '{"name": "get_order_status", "description": "Newer words."}');
  await app.click("older definition", app.replies.first());
  await expect(app.dialog.getByRole("insertion")).toContainText("Newer words.");
});

test("a conversation is copied as Markdown or as JSON messages", async ({ app }) => {
  await app.roundTrip();
  expect(JSON.parse(await app.exported("JSON messages")).map(({ role }) => role)).toEqual([
    "system",
    "user",
    "assistant",
    "tool",
    "assistant",
  ]);
  await app.click("Export");
  await app.select("Format").selectOption("Markdown");
  await app.click("Copy");
  await expect
    .poll(app.clipboard)
    .toMatch(/## User\n\nWhere is order.*get_order_status \{"order_id":"ORD-987321"\}/s);
});
