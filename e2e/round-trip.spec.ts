import { callDelta, calls, openReply, says } from "./support/model-server";
import { expect, test } from "./support/test";

test("a newcomer finishes a round trip in two clicks", async ({ app }) => {
  await expect(app.page.getByRole("banner")).toContainText("not an LLM");
  await app.click("Send");
  await expect(app.call("get_order_status")).toContainText('"ORD-987321"');
  await expect(app.box("Result")).toBeFocused();
  await app.click("Use mock");
  await expect(app.replies.last()).toContainText("shipped");
  await expect(app.replies.first()).toContainText(/\d+ in · \d+ out/);
  await expect(app.replies.first()).toContainText(
    /tool_choice: auto · finish_reason: tool_calls · first token .* · total /,
  );
  await expect(app.call("get_order_status")).toContainText(/from a fixture.*~\d+ tokens/);
  await expect(app.page.getByText(/^Conversation: [\d,]+ tokens$/)).toBeVisible();
  await expect(app.message).toBeFocused();
  expect(app.page.url()).not.toContain("token");
});

test("a round trip on a real server, from the keyboard", async ({ app, server }) => {
  const details = {
    prompt_tokens_details: { cached_tokens: 200 },
    completion_tokens_details: { reasoning_tokens: 7 },
  };
  server.reply(
    calls(["get_order_status", { order_id: "ORD-987321" }]),
    says(
      "It has **shipped**.",
      { prompt_tokens: 250, completion_tokens: 9, ...details },
      { reasoning_content: "Let me think." },
    ),
  );
  await app.connect(server, { key: "sk-journey-key" });
  await app.message.press("ControlOrMeta+Enter");
  await expect(app.box("Result")).toBeFocused();
  await app.page.keyboard.type("On its way");
  await app.page.keyboard.press("ControlOrMeta+Enter");

  await expect(app.replies.last().locator("strong")).toHaveText("shipped");
  await expect(app.replies.first()).toContainText("212 in · 18 out");
  await expect(app.replies.last()).toContainText(/served-model.*200 cached · 7 reasoning/);
  await expect(app.page.getByText("Let me think.")).toBeHidden();
  await app.transcript.getByText("Reasoning", { exact: true }).click();
  await expect(app.page.getByText("Let me think.")).toBeVisible();
  const [first, second] = server.requests;
  expect(first.headers.authorization).toBe("Bearer sk-journey-key");
  expect(Object.keys(first.body)).toEqual(["model", "messages", "tools", "stream", "stream_options"]);
  expect(second.body.messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  expect(server.results()).toEqual([{ role: "tool", tool_call_id: "call_0", content: "On its way" }]);
});

test("the request carries the prompt and whichever settings are set", async ({ app, server }) => {
  await app.connect(server);
  await app.box("System prompt").fill("Be brief.");
  await app.tab("Settings");
  await app.check("Stream the reply").uncheck();
  await app.select("parallel_tool_calls").selectOption("false");
  await app.select("Reasoning effort").selectOption("low");
  await app.box("Temperature").pressSequentially("0.25");
  await app.box("Output limit").fill("300");
  await app.box("Extra request fields").fill('{"seed": 7');
  await app.send();
  await expect(app.page.getByRole("alert").filter({ hasText: "Nothing was sent" })).toContainText(
    "extra request fields are broken",
  );
  await app.box("Extra request fields").fill('{"seed": 12345678901234567890}');
  await app.send();
  await expect(app.replies).toContainText("Done.");
  const [{ body, text }] = server.requests;
  expect(body).toMatchObject({
    parallel_tool_calls: false,
    reasoning_effort: "low",
    temperature: 0.25,
    max_tokens: 300,
  });
  expect([body.stream, body.messages[0].content]).toEqual([undefined, "Be brief."]);
  expect(text).toContain('"seed":12345678901234567890');
});

test("each kind of tool_choice is sent, and a forcing one for the first round only", async ({
  app,
  server,
}) => {
  await app.connect(server);
  const shipping = calls(["estimate_shipping", { weight_kg: 1, speed: "express" }]);
  const named = { type: "function", function: { name: "estimate_shipping" } };
  const choicesOf = async (rounds) => {
    server.requests.length = 0;
    if (rounds > 1) server.reply(shipping);
    await app.send("Go");
    await expect.poll(() => server.requests.length).toBe(rounds);
    await app.idle();
    return server.requests.map(({ body }) => body.tool_choice);
  };
  await app.select("Tool choice").selectOption("none");
  expect(await choicesOf(1)).toEqual(["none"]);
  await app.select("Tool choice").selectOption("required");
  expect(await choicesOf(2)).toEqual(["required", undefined]);
  await app.select("Tool choice").selectOption({ label: "estimate_shipping" });
  await app.check("Keep forcing after the first round").check();
  expect(await choicesOf(2)).toEqual([named, named]);
  await expect(app.replies.last()).toContainText("tool_choice: estimate_shipping");
  await expect(app.replies.last()).toContainText("The server ignored tool_choice");
  await app.select("Tool choice").selectOption("allowed subset");
  await app.check("get_order_status").uncheck();
  await app.check("estimate_shipping").check();
  expect(await choicesOf(1)).toEqual([
    { type: "allowed_tools", allowed_tools: { mode: "auto", tools: [named] } },
  ]);
});

test("arguments stream in live, and Stop keeps them and closes the connection", async ({ app, server }) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server);
  await app.send();
  await reply.write({ content: "Looking." });
  await reply.write(callDelta(0, "get_order_status", '{"order_id": "ORD-9'));
  await expect(app.call("get_order_status")).toContainText('{"order_id": "ORD-9');
  await app.click("Stop");
  await expect(app.replies).toContainText(/Looking\..*not run.*ORD-9.*Stopped/);
  await expect(app.replies).toContainText(/~\d+ in · ~\d+ out/);
  await expect.poll(() => reply.isClosed).toBe(true);
  await expect(app.box("Result")).toBeHidden();
});

test("the transcript follows a stream until the user scrolls away", async ({ app, server }) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server);
  await app.send();
  await reply.write({ content: `${"A line.\n\n".repeat(80)}First end.` });
  await expect(app.page.getByText("First end.")).toBeInViewport();
  await app.transcript.hover();
  await app.page.mouse.wheel(0, -600);
  await expect(app.button("Latest")).toBeVisible();
  await reply.write({ content: "\n\nSecond end." });
  await expect(app.page.getByText("Second end.")).toBeAttached();
  await expect(app.page.getByText("Second end.")).not.toBeInViewport();
  await app.click("Latest");
  await expect(app.page.getByText("Second end.")).toBeInViewport();
});

test("Run again uses the tools as they now are, and neither it nor New conversation loses a turn", async ({
  app,
}) => {
  await app.roundTrip();
  await app.check("Enable get_order_status").uncheck();
  await app.click("Run again");
  await expect(app.replies).toHaveCount(1);
  await expect(app.replies).toContainText("2/2");
  await expect(app.call("get_order_status")).toBeHidden();
  await app.click("Previous branch");
  await expect(app.replies.last()).toContainText("shipped");
  await app.click("New conversation");
  await expect(app.replies).toHaveCount(0);
  await app.page.getByRole("button", { name: /^Where is order/ }).click();
  await expect(app.transcript.getByRole("article", { name: "You" })).toContainText("ORD-987321");
});

test("step mode pauses before each request", async ({ app, server }) => {
  server.reply(calls(["estimate_shipping", { weight_kg: 1, speed: "express" }]));
  await app.connect(server);
  await app.check("Step mode").check();
  await app.send();
  await expect(app.button("Step")).toBeVisible();
  expect(server.requests).toHaveLength(0);
  await app.click("Step");
  await expect(app.call("estimate_shipping")).toContainText("cost_usd");
  await expect(app.button("Step")).toBeVisible();
  expect(server.requests).toHaveLength(1);
  await app.click("Step");
  await expect(app.replies.last()).toContainText("Done.");
});
