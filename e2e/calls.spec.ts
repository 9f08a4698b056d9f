import { board, tool } from "./support/app";
import { calls } from "./support/model-server";
import { expect, test } from "./support/test";

const ORDER = { order_id: "ORD-111111" };
const errorsOf = (server) => server.results().map(({ content }) => JSON.parse(content).error);

test("parallel calls are answered in any order, and large integers stay exact", async ({ app, server }) => {
  const exact = '{"id":  12345678901234567890}';
  server.reply(calls(["first", exact], ["second", {}]));
  await app.import(board({ tools: [tool("first", { id: { type: "integer" } }), tool("second")] }));
  await app.connect(server);
  await app.send("Go");
  await expect(app.call("first")).toContainText("12345678901234567890");
  for (const name of ["second", "first"]) {
    await app.box("Result", app.call(name)).fill(`From ${name}`);
    await app.click("Return result", app.call(name));
  }
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.results().map(({ content }) => content)).toEqual(["From first", "From second"]);
  expect(server.requests[1].body.messages[1].tool_calls[0].function.arguments).toBe(exact);
});

test("an invalid call shows its fault at the field, and its error is prefilled and editable", async ({
  app,
  server,
}) => {
  server.reply(
    calls(
      ["get_order_status", { order_id: 5, extra: true }],
      ["cancel_order", '{"order_id": "ORD'],
      ["nope", {}],
    ),
  );
  await app.connect(server);
  await app.send();
  const invalid = app.call("get_order_status");
  await expect(invalid.getByRole("definition").first()).toContainText(
    "order_id must be a string, not a number",
  );
  await expect(invalid.getByRole("definition").last()).toContainText("extra is not allowed");
  await expect(app.call("cancel_order")).toContainText(/broken JSON.*the call was not run/);
  await expect(app.button("Approve")).toBeHidden();
  await expect(app.box("Result", invalid)).toHaveValue(/invalid_arguments/);
  await app.box("Result", invalid).fill('{"error": "mine"}');
  await app.click("Return result", invalid);
  await app.click("Return result", app.call("nope"));
  await expect(app.replies.last()).toContainText("Done.");
  expect(errorsOf(server)).toEqual(["mine", "broken_json", "unknown_tool"]);
});

test("an empty result is questioned, an error is one click, and moving on skips a call", async ({
  app,
  server,
}) => {
  server.reply(calls(["get_order_status", ORDER], ["get_order_status", ORDER], ["get_order_status", ORDER]));
  await app.connect(server);
  await app.send();
  const cards = app.call("get_order_status");
  await app.click("Return result", cards.first());
  await expect(cards.first().getByRole("alert")).toContainText("An empty result");
  await app.click("Say that nothing was found");
  await app.click("Return an error", cards.nth(1));
  await app.send("Never mind");
  await expect(cards.last()).toContainText("skipped");
  await expect(app.replies.last()).toContainText("Done.");
  expect(errorsOf(server)).toEqual(["no_results", "tool_failed", "skipped"]);
});

test("with no mock a sample is prefilled, and an answer becomes a fixture beside a default", async ({
  app,
  server,
}) => {
  await app.import(board({ tools: [tool("weather", { city: { type: "string" } })] }));
  await app.connect(server);
  server.reply(calls(["weather", { city: "Oslo" }]));
  await app.send("Go");
  await app.click("Use mock");
  await expect(app.box("Result")).toHaveValue(/"city": "Oslo"/);
  await app.box("Result").fill("Snow");
  await app.click("Return result");
  await expect(app.replies.last()).toContainText("Done.");
  await app.click("Save as fixture");
  await app.tab("Answer");
  await app.choose("Fixtures");
  await app.click("Add fixture");
  await app.box("Return", app.page.getByRole("group", { name: "Fixture 2" })).fill("Sun");
  server.reply(calls(["weather", { city: "Rome" }], ["weather", { city: "Oslo" }]));
  await app.send("Again");
  await expect(app.replies).toHaveCount(4);
  await app.idle();
  expect(server.results().map(({ content }) => content)).toEqual(["Snow", "Sun", "Snow"]);
});

test("a side effect waits for Approve or Deny, and its state rewinds with the conversation", async ({
  app,
}) => {
  const card = app.call("cancel_order").last();
  const cancel = async (verdict) => {
    await app.click(verdict);
    await expect(app.replies.last()).toContainText("finish_reason: stop");
  };
  await app.send("Cancel order ORD-111111");
  await cancel("Deny");
  await expect(card).toContainText('"denied"');
  await app.send("Cancel order ORD-111111");
  await cancel("Approve");
  await expect(card).toContainText('"status":"cancelled"');
  await app.click("Run again");
  await cancel("Approve");
  await expect(card).toContainText('"status":"cancelled"');
  await app.send("Cancel order ORD-111111");
  await cancel("Approve");
  await expect(card).toContainText("already_cancelled");
});

test("a handler is written and tried alone, and its console shows on the card", async ({ app }) => {
  await app.tab("Answer");
  await app.choose("Handler");
  await app.click("Write a handler");
  await app.paste(
    "Handler",
    'async function handler(args) { console.log("saw", args); return [new Date(), typeof fetch]; }',
  );
  await app.click("Try handler");
  await expect(app.page.getByRole("status", { name: "Handler's result" })).toContainText(
    '["2027-01-01T12:00:00.000Z","undefined"]',
  );
  await app.send();
  await expect(app.call("get_order_status")).toContainText('Consolesaw {"order_id":"ORD-987321"}');
});

test("a throw, a timeout and running out of memory become error results", async ({ app, server }) => {
  const handlers = {
    throws: "() => { throw new Error('Oh') }",
    spins: "() => { for (;;); }",
    eats: "() => new ArrayBuffer(2 ** 30)",
    works: "() => ({ error: 'none' })",
  };
  await app.import(
    board({
      tools: Object.entries(handlers).map(([name, handler]) =>
        tool(name, {}, { answer: "handler", handler }),
      ),
    }),
  );
  server.reply(calls(...Object.keys(handlers).map((name) => [name, {}])));
  await app.connect(server);
  await app.send("Go");
  await expect(app.replies.last()).toContainText("Done.");
  expect(errorsOf(server)).toEqual(["handler_error", "handler_timeout", "handler_out_of_memory", "none"]);
});

for (const [fault, shown] of Object.entries({
  error: "tool_failed",
  empty: "Empty.",
  huge: /Show all [\d,]+ characters/,
  slow: "Running…",
})) {
  test(`the ${fault} fault can be switched on`, async ({ app }) => {
    await app.tab("Answer");
    await app.choose("Fixtures");
    await app.select("Fault").selectOption(fault);
    await app.send();
    await expect(app.call("get_order_status")).toContainText(shown);
    await expect(app.replies.last()).toContainText("finish_reason: stop");
  });
}

test("each guard stops the run, says why, and offers Continue", async ({ app, server }) => {
  await app.openTool("estimate_shipping");
  await app.select("Next reply").selectOption("Endless repetition");
  await app.send("What does it cost to ship 3 kg express?");
  await expect(app.transcript).toContainText("called estimate_shipping with the same arguments in 3 rounds");
  await expect(app.replies).toHaveCount(3);
  await app.click("Change the caps");
  await app.box("Round cap").fill("2");
  await app.click("Continue");
  await expect(app.replies).toHaveCount(5);
  await expect(app.transcript).toContainText("reached its cap of 2 rounds");

  await app.connect(server);
  server.reply(calls(["estimate_shipping", { weight_kg: "heavy" }]));
  await app.box("Token cap").fill("200");
  await app.send("Again");
  await expect(app.transcript).toContainText("used 230 tokens, and its cap is 200");
  await app.click("Continue");
  await expect(app.replies.last()).toContainText("Done.");
});

for (const [misbehaviour, shown] of Object.entries({
  "Invalid arguments": "order_id must be a string",
  "Broken JSON": "The arguments are not valid JSON",
  "An unknown tool": "There is no tool named",
  "No call": "did not call a tool",
  "A cut stream": "Reply interrupted",
  "A 429": /Retry 1 of 2 in \d s/,
})) {
  test(`the practice model misbehaves once: ${misbehaviour}`, async ({ app }) => {
    await app.select("Next reply").selectOption(misbehaviour);
    await app.send();
    await expect(app.transcript).toContainText(shown);
    await expect(app.select("Next reply")).toHaveValue("");
    await app.click("Run again");
    await expect(app.button("Use mock")).toBeVisible();
  });
}

test("a pasted result of megabytes shows its start, survives a reload and is sent whole", async ({
  app,
  server,
}) => {
  const result = JSON.stringify(
    Array.from({ length: 50_000 }, (_, id) => ({ id, ok: true })),
    null,
    2,
  );
  server.reply(calls(["get_order_status", { order_id: "ORD-987321" }]));
  await app.connect(server);
  await app.send();
  await app.box("Result").fill("Rows: ");
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), result);
  await app.box("Result").press("ControlOrMeta+V");
  await expect(app.transcript.getByText("This is the start of")).toBeVisible();
  await expect(app.transcript).toContainText(/~\d{3},\d{3} tokens, which every later request sends again/);
  await app.box("Result").press("ControlOrMeta+A");
  await app.box("Result").press("ControlOrMeta+C");
  expect((await app.clipboard()).length).toBe(`Rows: ${result}`.length);
  await app.click("Clear");
  await expect(app.box("Result")).toHaveValue("");
  await app.click("Put back what was here");
  await app.reload();
  expect((await app.box("Result").inputValue()).length).toBeLessThan(3000);
  await app.click("Return result");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.results()[0].content === `Rows: ${result}`).toBe(true);
});
