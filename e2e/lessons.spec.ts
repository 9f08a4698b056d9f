import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { App, board, tool } from "./support/app";
import { expect, test } from "./support/test";

const panelOf = (app) => app.page.getByRole("region", { name: "Lesson", exact: true });
const entry = (app, name) => app.dialog.getByRole("button", { name: new RegExp(name) });
const isDone = (app) => expect(panelOf(app).getByRole("status")).toContainText("Done.");

test("a lesson has its own URL, keeps its progress, and is one board however often it is opened", async ({
  app,
  page,
  callboard,
}) => {
  await app.click("Take the lessons");
  await entry(app, "A first round trip").dblclick();
  await expect(page).toHaveURL(/\/\?lesson=first-round-trip$/);
  await app.send();
  await app.click("Next step");
  await app.reload();
  await expect(panelOf(app)).toContainText("2 of 5");

  await app.openBoards();
  await entry(app, "^Order support").click();
  await expect(page).toHaveURL(`${callboard.origin}/`);
  await expect(panelOf(app)).toBeHidden();
  await app.click("Lessons");
  await expect(entry(app, "A first round trip")).toContainText("1 of 5");

  await app.open(callboard.url.replace("/#", "/?lesson=first-round-trip#"));
  await expect(page).toHaveURL(/\/\?lesson=first-round-trip$/);
  await expect(app.call("get_order_status")).toBeVisible();
  await app.click("Read the step before");
  await expect(panelOf(app)).toContainText("The model did not answer");

  await app.click("Start over");
  await expect(app.button("Show me")).toBeVisible();
  await expect(app.replies).toHaveCount(0);
  await app.click("Undo");
  await expect(panelOf(app)).toContainText("2 of 5");
  await app.openBoards();
  await expect(app.dialog.getByRole("region", { name: "All boards" }).getByRole("button")).toHaveCount(2);
});

test("a finished lesson leads to the next, and is listed as done", async ({ app, page, callboard }) => {
  await app.open(`${callboard.origin}/?lesson=the-endless-loop`);
  for (const next of ["Next step", "Next step", "Next step", "Next lesson"]) {
    await app.click("Show me");
    await app.click(next);
  }
  await expect(page).toHaveURL(/\?lesson=results-compound$/);
  await expect(panelOf(app)).toContainText("1 of 4");
  await app.click("Lessons");
  await expect(entry(app, "The endless loop")).toContainText("done");
});

test("a name that is no lesson's is refused, and the page still opens", async ({ app, page, callboard }) => {
  await app.open(`${callboard.origin}/?lesson=../boards/order-support`);
  await expect(page.getByText('There is no lesson named "../boards/order-support".')).toBeVisible();
  await expect(app.button("Board: Order support")).toBeVisible();
});

test("a lesson leaves a real endpoint selected and unused, and offers the practice model", async ({
  app,
  page,
  server,
  callboard,
}) => {
  await app.connect(server);
  const sent = [];
  page.on("request", (request) => request.url().includes("/api/relay/") && sent.push(request.url()));
  await app.open(`${callboard.origin}/?lesson=closing-the-loop`);
  await expect(app.button("Show me")).toBeDisabled();
  await expect(page.getByRole("button", { name: /^Endpoint: / })).toContainText("small");
  await app.click("Use the practice model");
  await app.click("Show me");
  await isDone(app);
  expect(sent).toEqual([]);
});

test("a teacher's own lesson, as the manual has it, travels in a link and waits for the learner", async ({
  app,
  browser,
}) => {
  const [, json] = /```json\n(.*?)```/s.exec(readFileSync("docs/teaching.md", "utf8"));
  await app.import(JSON.parse(json));
  await app.click("Share");
  await expect(app.box("Link")).toHaveValue(/#board=/);
  const context = await browser.newContext();
  const learner = new App(await context.newPage());
  await learner.open(await app.box("Link").inputValue());
  await learner.click("Open");
  await learner.click("Hint");
  await expect(panelOf(learner)).toContainText("Still to happen: Calls get_weather");
  await expect(learner.replies).toHaveCount(0);
  await learner.click("Show me");
  await isDone(learner);
  await context.close();
});

test("a damaged lesson says where, and its board still works", async ({ app }) => {
  await app.import(board({ tools: [tool("ping")], lesson: { steps: [{ title: "One" }] } }));
  await expect(panelOf(app).getByRole("alert")).toContainText("/lesson/steps/0/text");
  await app.send("Ping");
  await expect(app.call("ping")).toBeVisible();
});

test("a step's message does not lose what the learner typed", async ({ app, callboard }) => {
  await app.open(`${callboard.origin}/?lesson=tool-choice`);
  await app.send();
  await isDone(app);
  await app.message.fill("My own question");
  await app.click("Next step");
  await app.click("Undo");
  await expect(app.message).toHaveValue("My own question");
});

test("the diagram follows an example, and the checklist judges it", async ({ app, page, callboard }) => {
  await app.open(`${callboard.origin}/?example=write-file`);
  const diagram = page.getByRole("figure", { name: "The loop" });
  await expect(diagram).toContainText("Your move: send a message.");
  await app.send();
  await expect(diagram).toContainText("Your move: approve or deny the call.");
  await app.click("Approve");
  await expect(diagram).toContainText("the loop has ended");

  await app.tab("Tests");
  await app.click("Checklist");
  const item = (title) => app.dialog.getByRole("listitem").filter({ hasText: title });
  await expect(item("No call goes unanswered")).toContainText("2 calls, each with a result.");
  await expect(item("Your code decides")).toContainText("Callboard cannot know");
  await app.click("Open the tool", item("Your code decides"));
  await expect(app.check("Has side effects: ask first")).toBeChecked();
});

test("a page with no lesson loads none of the lessons' code or boards", async ({ page, callboard }) => {
  const bodies = [];
  page.on(
    "response",
    (response) => /\.js(on)?$/.test(response.url()) && bodies.push(response.text().catch(() => "")),
  );
  const app = new App(page);
  await app.open(callboard.url);
  await app.roundTrip();
  const loaded = (await Promise.all(bodies)).join("");
  expect(loaded.includes("Return result")).toBe(true);
  expect(
    ["Still to happen", "first-round-trip", "write_handler"].filter((text) => loaded.includes(text)),
  ).toEqual([]);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1024],
  ["light", 390],
] as const) {
  test(`lessons work from the keyboard and pass axe: ${colorScheme}, ${width} wide`, async ({
    page,
    callboard,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 850 });
    const app = new App(page);
    const passesAxe = async (selector) =>
      expect((await new AxeBuilder({ page }).include(selector).analyze()).violations).toEqual([]);
    await app.open(`${callboard.origin}/?lesson=first-round-trip`);
    if (width < 960) await app.button("Diagram of the loop").press("Enter");
    await expect(page.getByRole("figure", { name: "The loop" })).toBeVisible();
    await app.button("Hint").press("Enter");
    await passesAxe("[aria-label=Lesson]");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(app.button("Next step")).toBeFocused();
    await passesAxe("[aria-label=Lesson]");
    await page.keyboard.press("Enter");
    await expect(panelOf(app)).toContainText("2 of 5");
    await app.button("Lessons").press("Enter");
    await expect(entry(app, "A first round trip")).toContainText("1 of 5");
    await passesAxe("[role=dialog]");
    await app.button("Checklist for this board").press("Enter");
    await expect(app.dialog).toContainText("Before you ship");
    await passesAxe("[role=dialog]");
  });
}

test("on a zoomed projector, a step stands beside its outcome", async ({ app, page, callboard }) => {
  await page.setViewportSize({ width: 683, height: 512 });
  await app.open(`${callboard.origin}/?lesson=closing-the-loop`);
  for (const name of ["Show me", "Next step", "Edit the request first"]) await app.click(name);
  await expect(app.dialog).toContainText("lines 8 to 21");
  await app.click("Close");
  await app.click("Show me");
  await expect(app.button("Next step")).toBeInViewport();
  await expect(app.transcript.getByText("Request refused")).toBeInViewport();
  await expect(app.button("Latest")).toBeHidden();
});
