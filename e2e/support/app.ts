import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

export const tool = (name, properties = {}, more = {}) => ({
  source: {
    name,
    description: `Runs the ${name} job.`,
    parameters: { type: "object", properties, required: Object.keys(properties) },
  },
  ...more,
});

export const board = (fields) => ({ format: "callboard", version: 1, name: "Test board", ...fields });

/** The page, by the roles and names that a person or a screen reader meets. */
export class App {
  constructor(page) {
    this.page = page;
    this.transcript = page.getByRole("region", { name: "Transcript" });
    this.message = this.box("Message");
    this.dialog = page.getByRole("dialog");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.tools = page.getByRole("region", { name: "Tools", exact: true });
    this.replies = this.transcript.getByRole("article", { name: "Model" });
  }

  button = (name, within = this.page) => within.getByRole("button", { name, exact: true });
  box = (name, within = this.page) => within.getByRole("textbox", { name, exact: true });
  select = (name, within = this.page) => within.getByRole("combobox", { name, exact: true });
  check = (name, within = this.page) => within.getByRole("checkbox", { name, exact: true });
  call = (name) => this.page.getByRole("group", { name: `Call to ${name}` });
  click = (name, within) => this.button(name, within).click();
  tab = (name) => this.page.getByRole("tab", { name, exact: true }).click();
  choose = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  openTool = (name) => this.tools.getByRole("button", { name: new RegExp(`^${name} `) }).click();
  openBoards = () => this.page.getByRole("button", { name: /^Board: / }).click();
  openEndpoint = () => this.page.getByRole("button", { name: /^Endpoint: / }).click();
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  async open(url) {
    await this.page.goto(url);
    await expect(this.page.getByRole("button", { name: /^Board: ./, includeHidden: true })).toBeEnabled();
  }

  async reload() {
    await this.page.reload();
    await expect(this.message).toBeEnabled();
  }

  async send(text) {
    if (text) await this.message.fill(text);
    await this.click("Send");
  }

  /** Waits until the loop needs a person. */
  idle = () => expect(this.button("Send")).toBeVisible();

  /** The starter's round trip on the practice model. */
  async roundTrip() {
    await this.send();
    await this.click("Use mock");
    await expect(this.replies.last()).toContainText("finish_reason: stop");
    await this.idle();
  }

  async pick(content, name = "input.json") {
    await this.click("Import");
    const buffer = Buffer.isBuffer(content)
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    await this.dialog.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  }

  async import(content) {
    await this.pick(content);
    await this.click("Open", this.dialog);
    await expect(this.dialog).toBeHidden();
    if (content.format) await expect(this.button(`Board: ${content.name}`)).toBeVisible();
  }

  async connect(server, { key, model = "small" } = {}) {
    await this.openEndpoint();
    await this.click("Custom endpoint", this.page.getByRole("group", { name: "Add a provider" }));
    await this.box("Base URL").fill(server.url);
    await this.select("Model").fill(model);
    if (key) await this.dialog.getByLabel("API key").fill(key);
    await this.click("Done");
  }

  editor = (label) =>
    this.page.locator(".monaco-editor").filter({ has: this.page.getByRole("textbox", { name: label }) });

  /** Pastes over a Monaco editor's text. Typing would be indented and gain closing brackets. */
  async paste(label, text) {
    await this.editor(label).locator(".view-lines").click();
    await this.page.evaluate((value) => navigator.clipboard.writeText(value), text);
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async download(button, within) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button, within)]);
    return readFileSync(await download.path(), "utf8");
  }

  async exported(format) {
    await this.click("Export");
    await this.select("Format").selectOption(format);
    const text = await this.download("Download");
    await this.click("Close");
    return text;
  }

  savedBoard = async () => JSON.parse(await this.exported("Board file"));
}
