import { board, tool } from "./support/app";
import { expect, test } from "./support/test";

const PASTE = "Paste tools, a request, a log or a board";

test("pasted tools are previewed, join the board, and export in each shape", async ({ app }) => {
  await app.click("Import");
  await app
    .box(PASTE)
    .fill(
      "tools = [{'name': 'ping', 'description': 'Ping it.', 'input_schema': {'type': 'object', 'x-mine': True}}]",
    );
  await expect(app.dialog.getByRole("region", { name: "Preview" })).toContainText(
    /Anthropic.*Python.*adds 1 tool to this board/,
  );
  await app.click("Close");
  await expect(app.check("Enable ping")).toBeHidden();
  await app.click("Import");
  await app.click("Open");
  await expect(app.check("Enable ping")).toBeVisible();
  const schema = { type: "object", "x-mine": true };
  expect(JSON.parse(await app.exported("MCP tools")).at(-1)).toEqual({
    name: "ping",
    description: "Ping it.",
    inputSchema: schema,
  });
  expect(JSON.parse(await app.exported("Responses tools")).at(-1)).toMatchObject({
    type: "function",
    parameters: schema,
    strict: false,
  });
});

test("a dropped file opens in the preview", async ({ app }) => {
  const dataTransfer = await app.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["\uFEFFname: from_yaml\r\nparameters:\r\n  type: object\r\n"], "tool.yaml"));
    return transfer;
  });
  await app.transcript.dispatchEvent("drop", { dataTransfer });
  await app.click("Open");
  await expect(app.check("Enable from_yaml")).toBeVisible();
});

test("what cannot be read gets its line and cause, and changes nothing", async ({ app }) => {
  await app.pick('{\n  "name": “curly”\n}');
  await expect(app.dialog).toContainText(/line 2, column 11: This is a curly quote/);
  await expect(app.button("Open")).toBeDisabled();
  const input = app.dialog.locator("input[type=file]");
  await input.setInputFiles({
    name: "latin.json",
    mimeType: "text/plain",
    buffer: Buffer.from('{"name": "café"}', "latin1"),
  });
  await expect(app.dialog).toContainText("not UTF-8");
  await input.setInputFiles({
    name: "huge.json",
    mimeType: "text/plain",
    buffer: Buffer.alloc(33 * 2 ** 20, " "),
  });
  await expect(app.dialog).toContainText("larger than the limit of 32 MB");
  await expect(app.button("Open")).toBeDisabled();
});

const CALL = { id: "call_a", type: "function", function: { name: "weather", arguments: '{"city":"Oslo"}' } };
const IMAGE = { type: "image_url", image_url: { url: "https://example.com/sky.png" } };
const LOG = {
  model: "their-model",
  tools: [{ type: "function", function: tool("weather", { city: { type: "string" } }).source }],
  messages: [
    { role: "user", content: [{ type: "text", text: "Weather here?" }, IMAGE] },
    { role: "assistant", content: null, tool_calls: [CALL] },
  ],
};

test("a production log opens as a new board, waiting, without its key or its model", async ({
  app,
  server,
}) => {
  await app.connect(server);
  await app.import(
    `curl https://example.com/v1/chat/completions -H 'Authorization: Bearer sk-from-the-log' -d '${JSON.stringify(LOG)}'`,
  );
  await expect(app.call("weather")).toContainText("valid");
  await expect(app.transcript).toContainText("with image_url");
  expect(server.requests).toHaveLength(0);
  await app.box("Result").fill("Snow");
  await app.click("Return result");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.requests[0].body).toMatchObject({
    model: "small",
    messages: [...LOG.messages, { role: "tool", tool_call_id: "call_a" }],
  });
  expect(await app.exported("Board file")).not.toContain("sk-from-the-log");
  await app.openBoards();
  await app.dialog.getByRole("button", { name: /^Order support/ }).click();
  await expect(app.message).toHaveValue("Where is order ORD-987321?");
});

test("a broken history is named in the preview, and repaired before it is sent", async ({ app, server }) => {
  await app.connect(server);
  await app.pick({ ...LOG, messages: [...LOG.messages, { role: "user", content: "Well?" }] });
  await expect(app.dialog).toContainText(/messages\[1\].*call_a|call_a.*messages\[1\]/);
  await app.click("Open");
  await app.click("Repair it");
  const check = app.page.getByRole("region", { name: "History check" });
  await check.getByRole("button").click();
  await expect(check).toContainText("well formed");
  await app.click("Send as it stands");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.requests[0].body.messages.map(({ role }) => role)).toEqual([
    "user",
    "assistant",
    "tool",
    "user",
  ]);
});

test("a repaired import becomes an ordinary conversation, with its prompt and its misnamed result", async ({
  app,
}) => {
  const result = { role: "tool", tool_call_id: "typo", content: "Snow" };
  await app.import({
    ...LOG,
    messages: [
      { role: "system", content: "You triage." },
      { role: "user", content: "Weather?" },
      LOG.messages[1],
      result,
    ],
  });
  await expect(app.box("System prompt")).toHaveValue("You triage.");
  await app.click("Repair it");
  await app.click("Give this result its call's id");
  await app.click("Make it a conversation");
  await expect(app.call("weather")).toContainText("Snow");
  await app.click("Continue");
  await expect(app.replies.last()).toContainText("finish_reason: stop");
  await app.click("Save as test");
  await expect(app.box("Text to send")).toHaveValue("Weather?");
});

test("a board from outside shows its extra fields and raised caps, and runs nothing by itself", async ({
  app,
  server,
}) => {
  await app.connect(server);
  const turns = [
    { kind: "user", id: "u", parent: null, text: "Go" },
    { kind: "model", id: "m", parent: "u", calls: [{ serverId: "call_a", name: "run", arguments: "{}" }] },
  ];
  await app.pick(
    board({
      tools: [tool("run", {}, { answer: "handler", handler: "() => 'It ran'" })],
      settings: { extra: { n: 50 } },
      caps: { rounds: 900 },
      turns,
      head: "m",
    }),
  );
  await expect(app.dialog).toContainText('"n": 50');
  await expect(app.dialog).toContainText("raises the round cap from 10 to 900");
  await app.click("Open");
  await expect(app.transcript).toContainText("Paused before these calls are run");
  await expect(app.transcript).not.toContainText("It ran");
  expect(server.requests).toHaveLength(0);
  await app.click("Continue");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.results()[0].content).toBe("It ran");
});

test("a Responses log is repaired in its own form, and translated for a Chat endpoint", async ({
  app,
  server,
}) => {
  await app.connect(server);
  const input = [
    { role: "user", content: "Weather?" },
    { type: "function_call", call_id: "call_a", name: "weather", arguments: "{}" },
    { type: "function_call", call_id: "call_b", name: "weather", arguments: '{"day":2}' },
    { type: "function_call_output", call_id: "call_a", output: "Snow" },
    { role: "user", content: "Well?" },
  ];
  await app.import({ model: "any", input });
  await app.click("Repair it");
  const check = app.page.getByRole("region", { name: "History check" });
  await expect(check).toContainText("input[2]: call call_b has no result");
  await check.getByRole("button").click();
  await app.click("Translate and send");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.results().map((result) => result.tool_call_id)).toEqual(["call_a", "call_b"]);
});

test("edits to a request's tools and settings reach the board with its history", async ({ app, server }) => {
  await app.connect(server);
  await app.tab("Request");
  await expect(app.editor("Request body")).toBeVisible();
  await app.click("Copy JSON");
  await expect.poll(app.clipboard).toContain("get_order_status");
  const request = { ...JSON.parse(await app.clipboard()), temperature: 0.9 };
  request.tools[0].function.description = "Edited.";
  await app.click("Edit the next request");
  await app.paste("Request to send", JSON.stringify(request));
  await expect(app.dialog).toContainText("You changed tools, temperature.");
  await app.click("Make it a conversation");
  await app.click("Continue");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.requests[0].body).toEqual(request);
});

test("the preview counts schema errors, and the board is named for its first message", async ({ app }) => {
  const tools = [{ type: "function", function: { name: "a b", parameters: { type: "object" } } }];
  await app.pick({ messages: [{ role: "user", content: "Is it\nraining?" }], tools });
  await expect(app.dialog).toContainText("2 schema errors for OpenAI, in 1 tool.");
  await app.click("Open");
  await expect(app.button("Board: Imported: Is it raining?")).toBeVisible();
});
