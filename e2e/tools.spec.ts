import { board, tool } from "./support/app";
import { expect, test } from "./support/test";

const DEFINITION = "Tool definition";
const rows = (app) => app.tools.getByRole("checkbox", { name: /^Enable / });
const findings = (app) => app.page.getByRole("region", { name: "Findings" });

test("tools are added, duplicated, searched, disabled, and deleted with undo", async ({ app, server }) => {
  await app.click("Add tool");
  await app.click("Duplicate tool");
  await expect(app.check("Enable new_tool_2")).toBeVisible();
  await app.page.getByRole("searchbox").fill("refund");
  await expect(rows(app)).toHaveCount(1);
  await app.check("Enable cancel_order").uncheck();
  await app.page.getByRole("searchbox").clear();
  await app.openTool("estimate_shipping");
  await app.click("Delete tool");
  await expect(rows(app)).toHaveCount(4);
  await app.click("Undo");
  await app.connect(server);
  await app.send();
  await expect(app.replies).toContainText("Done.");
  expect(server.requests[0].body.tools.map((sent) => sent.function.name)).toEqual([
    "get_order_status",
    "estimate_shipping",
    "new_tool",
    "new_tool_2",
  ]);
});

test("the editor formats, completes, explains, and keeps an undo history for each tool", async ({ app }) => {
  const { keyboard } = app.page;
  const editor = app.editor(DEFINITION);
  await app.paste(
    DEFINITION,
    '{"type":"function","function":{"name":"wrapped","parameters":{"type":"object"}}}',
  );
  await expect(app.check("Enable wrapped")).toBeVisible();
  await app.click("Format");
  await expect(editor.locator(".view-line")).toHaveCount(9);
  await editor.getByText('"parameters"').hover();
  await expect(app.page.getByText("The JSON Schema of the arguments.")).toBeVisible();
  await app.openTool("cancel_order");
  await editor.getByText("{", { exact: true }).first().click();
  await keyboard.press("ControlOrMeta+Home");
  await keyboard.press("End");
  await keyboard.type("str");
  await keyboard.press("Control+Space");
  await expect(app.page.locator(".suggest-widget")).toContainText("strict");
  await keyboard.press("Escape");
  await app.openTool("wrapped");
  await editor.getByText('"wrapped"').click();
  await keyboard.press("ControlOrMeta+Z");
  await expect(editor).toContainText('{"type":"function"');
  await keyboard.press("ControlOrMeta+Z");
  await expect(app.check("Enable get_order_status")).toBeVisible();
  await expect(editor.locator(".squiggly-error")).toBeHidden();
  await expect(app.button("Gemini native: 1 error")).toBeVisible();
  await expect(findings(app)).toBeHidden();
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  await expect(app.page.getByRole("button", { name: /^OpenAI:/ })).toBeFocused();
});

test("broken JSON is marked where it breaks, and Send names the tool and keeps the message", async ({
  app,
}) => {
  await app.paste(DEFINITION, '{\n  "name": "half_typed",\n  "description" "x"\n}');
  await expect(findings(app)).toContainText("Line 3 Expected a colon");
  await expect(app.editor(DEFINITION).locator(".squiggly-error")).toBeVisible();
  await app.openTool("cancel_order");
  await app.send();
  await expect(app.page.getByRole("alert").filter({ hasText: "Nothing was sent" })).toContainText(
    "half_typed is broken at line 3",
  );
  await expect(app.message).toHaveValue("Where is order ORD-987321?");
  await app.click("Show me");
  await expect(app.editor(DEFINITION)).toContainText("half_typed");
});

test("the page works before Monaco has loaded", async ({ app, context }) => {
  await context.route("**/chunks/*.js", async (route) => {
    const response = await route.fetch();
    if (!(await response.text()).includes("MonacoEnvironment")) await route.fulfill({ response });
  });
  await app.reload();
  await app.roundTrip();
  await expect(app.tools).toContainText('"name": "get_order_status"');
  await expect(app.editor(DEFINITION)).toBeHidden();
  await context.unrouteAll({ behavior: "ignoreErrors" });
});

const LOOSE = `{
  "name": "search",
  "description": "Search the catalogue for products.",
  "parameters": {
    "type": "object",
    "properties": {
      "query": { "type": "str", "description": "Words to find." },
      "limit": { "type": "integer", "description": "How many." }
    },
    "required": ["query"]
  }
}`;

test("a finding has a quick fix in the editor, and never blocks sending", async ({ app }) => {
  await app.paste(DEFINITION, LOOSE);
  await expect(findings(app)).toContainText("Line 7");
  await app.send("Hello");
  await expect(app.replies).toHaveCount(1);
  await app.click("Line 7", findings(app));
  await app.page.keyboard.press("ControlOrMeta+.");
  await expect(app.page.locator(".action-widget").first()).toContainText("string");
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByRole("button", { name: "OpenAI: passes" })).toBeVisible();
  expect((await app.savedBoard()).tools[0].source).toBe(LOOSE.replace('"str"', '"string"'));
});

test("Fix for this target shows a diff, says what changes meaning, and is one undo", async ({ app }) => {
  await app.paste(DEFINITION, LOOSE);
  await app.page.getByRole("button", { name: /^OpenAI strict: \d errors/ }).click();
  await expect(findings(app)).toContainText("for OpenAI strict");
  await app.click("Fix for this target");
  await expect(
    app.dialog.getByRole("insertion").filter({ hasText: '"additionalProperties": false' }),
  ).toBeVisible();
  await expect(app.dialog).toContainText("The meaning changes.");
  await app.click("Apply");
  await expect(app.button("OpenAI strict: passes")).toBeVisible();
  expect(JSON.parse(await app.exported("Chat Completions tools"))[0].function.strict).toBe(true);
  await app.editor(DEFINITION).locator(".view-lines").click();
  await app.page.keyboard.press("ControlOrMeta+Z");
  expect((await app.savedBoard()).tools[0].source).toBe(LOOSE);
});

test("a native target's errors are warnings while sending through its compatible endpoint", async ({
  app,
}) => {
  await expect(app.button("Gemini native: 1 error")).toBeVisible();
  await app.openEndpoint();
  await app.click("Gemini");
  await app.click("Done");
  await expect(app.button("Gemini native: 1 warning")).toHaveAttribute("aria-pressed", "true");
});

test("a long list filters to the failing tools, enables all or none, and fixes them together", async ({
  app,
}) => {
  const tools = Array.from({ length: 120 }, (_, index) =>
    tool(index % 40 ? `tool_${index}` : `bad name ${index}`),
  );
  await app.import(board({ tools }));
  await app.check("Failing only (3)").check();
  await expect(rows(app)).toHaveCount(3);
  await app.click("Enable none");
  await app.check("Failing only (3)").uncheck();
  await expect(app.tools).toContainText("117 of 120 on");
  await app.click("Enable all");
  await expect(app.tools).toContainText("120 of 120 on");
  await app.click("Fix them");
  await app.dialog.getByText("bad name 40").click();
  await expect(app.dialog.getByRole("insertion")).toContainText("bad_name_40");
  await app.click("Apply");
  await expect(app.check("Failing only (0)")).toBeVisible();
  await app.click("Undo");
  await expect(app.check("Failing only (3)")).toBeVisible();
});

test("arguments are tried without a model, and a schema is drafted from an example", async ({ app }) => {
  const verdict = app.page.getByRole("status", { name: "Verdict" });
  await app.tab("Try");
  await expect(verdict).toContainText("These arguments match");
  await app.box("Arguments").fill('{"order_id": "987", "items": [{"count": 2}]}');
  await expect(verdict).toContainText("order_id must match the pattern");
  await app.click("Draft the schema from this example");
  const { parameters } = JSON.parse((await app.savedBoard()).tools[0].source);
  expect(parameters.properties.items).toMatchObject({
    type: "array",
    items: { properties: { count: { type: "integer" } } },
  });
});

test("what the model sees names the keywords that never reach it", async ({ app }) => {
  await app.tab("Model sees");
  const view = app.page.getByRole("region", { name: "What the model sees" });
  await expect(view).toContainText("type get_order_status");
  await expect(view).toContainText("/parameters/properties/order_id/pattern");
});
