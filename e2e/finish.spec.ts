import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { App, board, tool } from "./support/app";
import { largeBoard } from "./support/large-board";
import { calls, fails, openReply, says } from "./support/model-server";
import { expect, test } from "./support/test";

test("the message box works on at most 250 kB of gzipped JavaScript", async ({ page, callboard }) => {
  const html = await (await fetch(callboard.origin)).text();
  const first = [...html.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/g)].map(
    ([, path]) => callboard.origin + path,
  );
  // Any other script never arrives, which shows that the box does not need it.
  await page.route("**/*.js", (route) => first.includes(route.request().url()) && route.continue());
  await page.goto(callboard.url, { waitUntil: "commit" });
  await new App(page).message.fill("It works");
  await expect(new App(page).button("Send")).toBeEnabled();
  const sizes = await Promise.all(
    first.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(250_000);
});

test("typing and streaming do not draw finished turns again", async ({ app, server }) => {
  // React hands an element a new props object each time that its component renders.
  const redrawn = () =>
    app.page.evaluate(() => {
      const elements = [...document.querySelectorAll("article")]
        .slice(0, 3)
        .flatMap((turn) => [turn, ...turn.querySelectorAll("*")]);
      const before = window.seenProps ?? [];
      window.seenProps = elements.map(
        (element) => element[Object.keys(element).find((key) => key.startsWith("__reactProps"))],
      );
      return window.seenProps.filter((props, index) => props !== before[index]).length;
    });
  const reply = openReply();
  server.reply(calls(["get_order_status", { order_id: "ORD-987321" }]), says("Shipped."), reply);
  await app.connect(server);
  await app.roundTrip();
  await app.send("More");
  await reply.write({ content: "One" });
  await expect(app.replies.last()).toContainText("One");
  await expect(app.call("get_order_status")).toContainText(/~\d+ tokens/);
  expect(await redrawn()).toBeGreaterThan(30);
  await expect.poll(redrawn).toBe(0);

  await reply.write({ content: " two" });
  await app.message.pressSequentially("Typing");
  await expect(app.replies.last()).toContainText("One two");
  expect(await redrawn()).toBe(0);
  await app.click("Exact argument text");
  expect(await redrawn()).toBeGreaterThan(0);
});

test("a reply's end leaves what was unfolded, and reaches links that it defines", async ({ app, server }) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server);
  await app.send();
  await reply.write({ reasoning_content: "Let me see.", content: "See [the depot][1].\n\nA\n\nB\n\nC\n\nD" });
  await app.replies.getByText("Reasoning").click();
  await reply.write({ content: "\n\n[1]: https://depot.example/" }, "stop");
  await reply.end();
  await expect(app.replies).toContainText("finish_reason: stop");
  await expect(app.replies.getByText("Let me see.")).toBeVisible();
  await expect(app.replies.getByRole("link", { name: "the depot" })).toBeVisible();
});

test("panes keep the widths that they were given", async ({ app, page }) => {
  const width = async () => Math.round((await app.tools.boundingBox()).width);
  const before = await width();
  await page.getByRole("separator", { name: "Resize the tools" }).press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
  const wider = await width();
  await app.reload();
  await expect.poll(width).toBe(wider);
});

test("a large board opens at its end, draws only part of itself, and scrolls to its start", async ({
  app,
}) => {
  await app.import(largeBoard(1));
  await expect(app.transcript.getByText("Answer 99:")).toBeInViewport();
  expect(await app.transcript.getByRole("article").count()).toBeLessThan(30);
  await app.transcript.evaluate((element) => element.scrollTo(0, 0));
  await expect(app.transcript.getByText("Question 0:")).toBeInViewport();
});

test("markup in names, arguments, results, replies and errors stays text", async ({ app, server }) => {
  const markup = '<img src="http://other.test/x" onerror="alert(1)"><script>alert(2)</script>';
  const hostile = tool(
    markup,
    { [markup]: { type: "string", description: markup } },
    { answer: "fixtures", fixtures: [{ result: markup }] },
  );
  await app.import(board({ name: markup, tools: [hostile] }));
  await app.connect(server);
  server.reply(
    calls([markup, { [markup]: markup }]),
    says(`${markup}\n\n![a](http://other.test/y) [b](javascript:alert(3))`),
    fails(400, { message: markup }),
  );
  await app.send(markup);
  await expect(app.replies.last()).toContainText("[b](javascript:alert(3))");
  await app.send("Again");
  await expect(app.replies.last()).toContainText("Request refused");
  for (const turn of await app.transcript.getByRole("article").all())
    await expect(turn).toContainText(/<script>alert\(2\)|Again/);
  await expect(app.page.getByRole("main").locator("img, script, a")).toHaveCount(0);
  const policy = (await app.page.request.get(app.page.url())).headers()["content-security-policy"];
  expect(policy).toMatch(/default-src 'self'/);
  expect(policy).not.toContain("'unsafe-eval'");
});

test("a runaway reply is kept whole, and folded", async ({ app, server }) => {
  const text = `${"*a _b [c](".repeat(5000)}\n\n${">".repeat(5000)}\n\n${"word ".repeat(400_000)}The end.`;
  server.reply(says(text));
  await app.connect(server);
  await app.send();
  await expect(app.replies.getByRole("button", { name: /^Show more of [\d,]+ characters/ })).toBeVisible();
  await app.send("More");
  await expect(app.replies.last()).toContainText("Done.");
  expect(server.requests[1].body.messages[2].content).toBe(text);
});

test("a crash in one pane leaves the others and the board", async ({ browser, callboard }) => {
  // Its own context, since React logs the crash.
  const app = new App(await browser.newPage());
  await app.open(callboard.url);
  await expect(app.inspector).toContainText("Input of each request");
  await app.page.route("**/*.js", (route) => route.abort());
  await app.tab("Settings");
  await expect(app.inspector).toContainText("This part of Callboard failed");
  await app.page.unrouteAll();
  await app.message.fill("Still here");
  await app.reload();
  await expect(app.message).toHaveValue("Still here");
  await app.page.close();
});

test("the arrow keys move between tabs", async ({ app, page }) => {
  await app.tab("Tokens");
  for (const [key, name] of Object.entries({
    ArrowLeft: "Settings",
    ArrowRight: "Tokens",
    End: "Settings",
    Home: "Tokens",
  })) {
    await page.keyboard.press(key);
    await expect(page.getByRole("tab", { name, selected: true })).toBeFocused();
    await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  }
});

test("a screen reader hears of a new call", async ({ app }) => {
  await app.send();
  await expect(
    app.page.locator("[aria-live]").getByText("The model called get_order_status."),
  ).toBeAttached();
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1024],
  ["light", 390],
]) {
  test(`every screen fits ${width} pixels, ${colorScheme}, and axe finds nothing`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const pane = (name) => width < 960 && app.tab(name);
    const audit = async (screen) => {
      await expect(page.locator("[aria-busy]")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].html.slice(0, 200)}`)).toEqual(
        [],
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    await audit("start");
    await app.roundTrip();
    await app.select("Next reply").selectOption("Invalid arguments");
    await app.send("Where is order ORD-111111?");
    await expect(app.box("Result")).toBeVisible();
    await audit("transcript");
    await app.tab("Tests");
    await app.click("Add a variant");
    await app.click("Run tests");
    await expect(page.getByRole("button", { name: /passed/ }).first()).toBeVisible();
    await audit("tests");
    await pane("Tools");
    await page.getByRole("button", { name: /^Gemini native: 1/ }).click();
    await expect(app.editor("Tool definition")).toBeVisible();
    await audit("definition");
    for (const [name, tabs] of Object.entries({
      Tools: ["Answer", "Try", "Model sees"],
      Inspector: ["Tokens", "Request", "Reply", "Settings"],
    })) {
      await pane(name);
      for (const tab of tabs) await app.tab(tab).then(() => audit(tab));
    }
    for (const open of [
      app.openBoards,
      app.openEndpoint,
      ...["Import", "Export", "Share"].map((name) => () => app.click(name)),
    ]) {
      await open();
      await expect(app.dialog).toBeVisible();
      await audit(await app.dialog.getByRole("heading").first().innerText());
      await app.click("Close");
    }
  });
}
