// Each lesson, done as its steps say, and then done by "Show me" alone.
import { readFileSync } from "node:fs";
import { LESSONS } from "../lib/engine/lessons/catalogue";
import { App } from "./support/app";
import { expect, test } from "./support/test";

const stepsOf = (name) =>
  JSON.parse(readFileSync(`public/lessons/${name}.callboard.json`, "utf8")).lesson.steps;
const panelOf = (app) => app.page.getByRole("region", { name: "Lesson", exact: true });

const press = (name) => (app) => app.click(name);
const tab = (name) => (app) => app.tab(name);
const choose = (name, label) => (app) => app.select(name).selectOption({ label });
const fill = (name, text) => (app) => app.box(name).fill(text);
const send = press("Send");
const giveResult = press("Return result");
const mock = press("Use mock");

/** The text that the step offers for copying. */
const snippet = (app) => panelOf(app).locator("pre").innerText();
const typeSnippet = async (app) => app.box("Result").fill(await snippet(app));

/** Changes part of an editor's text. `$0` stands for the step's snippet. */
const edit = (label, from, to) => async (app) => {
  await app.editor(label).locator(".view-lines").click();
  await app.page.keyboard.press("ControlOrMeta+A");
  await app.page.keyboard.press("ControlOrMeta+C");
  const text = await app.clipboard();
  expect(text).toMatch(from);
  await app.paste(label, text.replace(from, to.includes("$0") ? to.replace("$0", await snippet(app)) : to));
};
const define = (from, to) => edit("Tool definition", from, to);
const fix = [press("Fix for this target"), press("Apply")];
/** Deletes these lines, and what ends the line before them. */
const sendWithout = (first, last, ending) => [
  press("Edit the request first"),
  edit(
    "Request to send",
    new RegExp(`^((?:.*\\n){${first - 2}}.*)${ending}(?:\\n.*){${last - first + 1}}`),
    "$1",
  ),
  press("Send as it stands"),
];
const misbehave = (label) => [choose("Next reply", label), send];
const sendWith = (choice) => [choose("Tool choice", choice), send];

const WALKS = {
  "first-round-trip": [
    [send],
    [tab("Reply")],
    [typeSnippet, giveResult],
    [tab("Request"), choose("Which request", "Request 2")],
    [send, mock, (app) => app.click("Use mock", app.call("estimate_shipping"))],
  ],
  "writing-a-tool": [
    [send],
    [define("Does things.", "$0"), send],
    [define('"description": ""', '"description": "$0"'), send],
    [define("tool_1", "$0")],
    [define('"strict": false', '"strict": true'), ...fix],
    [press("Gemini native: 1 error"), ...fix],
  ],
  "tool-choice": [
    [send],
    sendWith("required"),
    sendWith("none"),
    sendWith("estimate_shipping"),
    [(app) => app.check("Keep forcing after the first round").check(), send],
  ],
  "closing-the-loop": [
    [tab("Request"), press("Continue")],
    sendWithout(8, 21, ""),
    sendWithout(22, 26, ","),
    sendWithout(8, 26, ","),
    [press("Repair it"), press("Add a result that says none was recorded"), press("Send as it stands")],
  ],
  "untrusted-arguments": [
    misbehave("Invalid arguments"),
    [giveResult],
    [...misbehave("Broken JSON"), giveResult],
    [...misbehave("An unknown tool"), giveResult],
    [send],
    [define('"type": "number",', '"type": "number",\n$0'), send],
  ],
  "errors-and-empty-results": [
    [send, press("Return an error")],
    [send, typeSnippet, giveResult],
    [send, giveResult, press("Return it empty")],
    [send, giveResult, press("Say that nothing was found")],
    [send],
  ],
  "several-calls": [
    [send],
    [tab("Reply"), choose("Which request", "Request 1")],
    [send, press("Approve")],
    [send],
    [edit("Handler", "// ", ""), send],
    [tab("Settings"), choose("parallel_tool_calls", "false"), send],
  ],
  "the-endless-loop": [
    [send],
    [tab("Settings"), fill("Round cap", "5"), send],
    [fill("Token cap", "500"), send],
    [choose("Tool choice", "none"), press("Continue")],
  ],
  "results-compound": [[send], [send], [edit("Handler", "return order;", "$0"), send], [send]],
  "testing-the-transcript": [
    [tab("Tests"), press("Run tests")],
    [send],
    [
      tab("Tests"),
      (app) => app.page.getByRole("button", { name: /^Knows that it shipped/ }).click(),
      press("Add expectation"),
      (app) => app.select("Kind").last().selectOption({ label: "Calls" }),
      press("All tests"),
      press("Run tests"),
    ],
    [tab("Transcript"), choose("Tool choice", "required"), tab("Tests"), press("Run tests")],
    [press("Suggest tests"), press("Run tests")],
  ],
};

/** Goes through a lesson's steps, each of which must be waiting before `doStep` and done after it. */
async function complete(page, callboard, name, doStep) {
  const app = new App(page);
  const panel = panelOf(app);
  await app.open(`${callboard.origin}/?lesson=${name}`);
  const steps = stepsOf(name);
  for (const [index, { title }] of steps.entries()) {
    await expect(panel.getByRole("heading", { name: title })).toBeVisible();
    await app.click("Hint", panel);
    await expect(panel).toContainText("Still to happen");
    await doStep(app, index);
    await expect(panel.getByRole("status")).toContainText("Done.");
    if (index < steps.length - 1) await app.click("Next step", panel);
  }
  await expect(panel.getByRole("button", { name: /^(Next lesson|All lessons)$/ })).toBeEnabled();
}

for (const name of Object.keys(LESSONS)) {
  test(`${name} is completed by doing what it says, and no sooner`, ({ page, callboard }) =>
    complete(page, callboard, name, async (app, index) => {
      for (const act of WALKS[name][index]) {
        await expect(page.getByRole("button", { name: "Stop", exact: true })).toBeHidden();
        // A dialog hides the panel from roles.
        await expect(page.getByText("Show me", { exact: true })).toBeVisible();
        await act(app);
      }
    }));

  test(`${name} is completed by Show me, on a phone`, async ({ page, callboard }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await complete(page, callboard, name, (app) => app.click("Show me"));
  });
}
