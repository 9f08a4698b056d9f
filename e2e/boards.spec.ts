import { randomBytes } from "node:crypto";
import { inflateSync } from "node:zlib";
import { App } from "./support/app";
import { calls, fails, openReply } from "./support/model-server";
import { expect, test } from "./support/test";

/** Everything in the page's IndexedDB, as text. */
const stored = (page) =>
  page.evaluate(async () => {
    // Opening it before the page has would make it, without its stores.
    if ((await indexedDB.databases()).length === 0) return "";
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const db = await done(indexedDB.open("callboard"));
    return JSON.stringify(
      await Promise.all(
        [...db.objectStoreNames].map((name) => done(db.transaction(name).objectStore(name).getAll())),
      ),
    );
  });

async function secondTab({ context, callboard }) {
  const other = new App(await context.newPage());
  await other.open(callboard.origin);
  return other;
}

test("a reload keeps half-typed JSON, a draft and a waiting call", async ({ app }) => {
  await app.send();
  await app.box("Result").fill('{"half": ');
  await app.paste("Tool definition", '{"name": "get_order_status", "descr');
  await app.message.fill("Not sent yet");
  await app.reload();
  await expect(app.message).toHaveValue("Not sent yet");
  await expect(app.box("Result")).toHaveValue('{"half": ');
  await expect(app.editor("Tool definition")).toContainText('"descr');
});

test("a reply cut by a reload is marked interrupted, and is not sent again", async ({ app, server }) => {
  const reply = openReply();
  server.reply(reply);
  await app.connect(server);
  await app.send();
  await reply.write({ content: "As far as here" });
  await expect(app.replies).toContainText("As far as here");
  await app.reload();
  await expect(app.replies).toContainText(/As far as here.*Reply interrupted.*closed or reloaded/);
  await expect(app.button("Retry")).toBeVisible();
  expect(server.requests).toHaveLength(1);
});

test("closing the tab just after typing loses nothing", async ({ app, context, callboard }) => {
  await expect.poll(() => stored(app.page)).toContain("Order support");
  await app.message.fill("Last words");
  await app.page.close();
  await expect((await secondTab({ context, callboard })).message).toHaveValue("Last words");
});

test("boards are created, renamed, duplicated, deleted with undo, saved and opened", async ({ app }) => {
  await app.roundTrip();
  await app.openBoards();
  await app.box("This board's name").fill("Mine");
  const file = await app.download("Save as a file");
  await app.click("Duplicate");
  await expect(app.button("Board: Mine copy")).toBeVisible();
  await app.openBoards();
  await app.click("New board");
  await expect(app.tools).toContainText("No tools yet");
  await app.openBoards();
  await app.dialog.getByRole("button", { name: /^Mine copy/ }).click();
  await app.openBoards();
  await app.click("Delete");
  await expect(app.button("Board: Untitled board")).toBeVisible();
  await app.click("Undo");
  await expect(app.replies).toHaveCount(2);
  await app.import(file);
  await expect(app.button("Board: Mine")).toBeVisible();
  expect(await app.savedBoard()).toEqual(JSON.parse(file));
  await app.reload();
  await app.openBoards();
  await expect(app.dialog.getByRole("region", { name: "All boards" }).getByRole("button")).toHaveCount(4);
});

test("a link carries the board, opens only once accepted, and says when it will not travel", async ({
  app,
  browser,
}) => {
  await app.roundTrip();
  await app.click("Share");
  await expect(app.dialog).toContainText("points at your own machine");
  await expect(app.box("Link")).toHaveValue(/#board=/);
  const link = await app.box("Link").inputValue();
  const guest = new App(await browser.newPage());
  await guest.open(link);
  await expect(guest.dialog).toContainText("with 3 tools and 3 turns");
  await expect(guest.page.getByRole("dialog", { name: "A shared board" }).getByRole("textbox")).toHaveCount(
    0,
  );
  await guest.click("Open");
  await expect(guest.replies.last()).toContainText("shipped");
  await guest.page.goto(link.slice(0, -40));
  await expect(guest.dialog).toContainText("This link is damaged");
  await guest.page.close();

  await app.click("Close");
  await app.message.fill(randomBytes(9000).toString("base64"));
  await app.click("Share");
  await expect(app.dialog).toContainText("too long for many mail and chat programs");
  expect(JSON.parse(await app.download("Save as a file")).draft).toHaveLength(12_000);
});

test("two tabs on one board see each other's changes", async ({ app, context, callboard }) => {
  await expect.poll(() => stored(app.page)).toContain("Order support");
  const other = await secondTab({ context, callboard });
  await other.box("System prompt").fill("From the second tab");
  await app.roundTrip();
  await expect(app.box("System prompt")).toHaveValue("From the second tab");
  await expect(other.replies.last()).toContainText("shipped");
});

test("when two tabs change the same thing unaware, both versions are kept", async ({
  app,
  context,
  callboard,
}) => {
  await expect.poll(() => stored(app.page)).toContain("Order support");
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  const other = await secondTab({ context, callboard });
  await other.box("System prompt").fill("Second's words");
  await expect.poll(() => stored(app.page)).toContain("Second's words");
  await app.box("System prompt").fill("First's words");
  await expect(app.button("Board: Order support (from another tab)")).toBeVisible();
  await expect.poll(() => stored(app.page)).toContain("First's words");
  expect(await stored(app.page)).toContain("Second's words");
});

test("with storage full the page says so, offers a file, and saves once there is room", async ({ app }) => {
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (!window.hasRoom) throw new DOMException("Full", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await app.message.fill("Precious");
  await expect(app.page.getByText("The browser's storage is full.")).toBeVisible();
  expect(JSON.parse(await app.download("Save it as a file")).draft).toBe("Precious");
  await app.page.evaluate(() => Object.assign(window, { hasRoom: true }) && undefined);
  await app.message.fill("Precious still");
  await expect(app.page.getByText("The browser's storage is full.")).toBeHidden();
  expect(await stored(app.page)).toContain("Precious still");
});

test("with storage denied the playground still works, and keeps its boards for the tab", async ({
  page,
  callboard,
}) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  });
  const app = new App(page);
  await app.open(callboard.url);
  await app.roundTrip();
  await expect(page.getByText("This board is not being saved.")).toBeVisible();
  await app.openBoards();
  await app.click("New board");
  await expect(page.getByText("gone when this tab closes: Order support")).toBeVisible();
  await app.openBoards();
  await app.dialog.getByRole("button", { name: /^Order support/ }).click();
  await expect(app.replies.last()).toContainText("shipped");
});

for (const [part, value, reason] of [
  ["version", { version: 99 }, "format version 99"],
  ["tools", { tools: "garbled" }, "damaged at /tools"],
]) {
  test(`a record with a bad ${part} is kept, and offered for download`, async ({ app }) => {
    await app.message.fill("Keep me");
    await expect.poll(() => stored(app.page)).toContain("Keep me");
    await app.page.evaluate(
      ([name, changed]) =>
        new Promise((resolve) => {
          indexedDB.open("callboard").onsuccess = ({ target }) => {
            const id = JSON.parse(sessionStorage.getItem("callboard.board"));
            target.result
              .transaction("parts", "readwrite")
              .objectStore("parts")
              .put(changed, [id, name]).onsuccess = () => resolve(true);
          };
        }),
      [part, value],
    );
    await app.reload();
    await expect(app.page.getByText(reason)).toBeVisible();
    expect(JSON.parse(await app.download("Download it"))).toMatchObject({ ...value, draft: "Keep me" });
    await app.roundTrip();
    expect(await stored(app.page)).toContain("Keep me");
  });
}

test("no key is in any file, link, export, inspector view or stored board", async ({
  app,
  server,
  callboard,
}) => {
  const [key, header] = ["sk-secret-0123456789", "team-secret-0123456789"];
  await app.connect(server, { key });
  await app.openEndpoint();
  await app.dialog.getByRole("checkbox", { name: /^Remember/ }).check();
  await app.dialog.getByText("Headers and timeout").click();
  await app.box("Extra headers").fill(`X-Team-Key: ${header}`);
  await app.click("Done");
  server.reply(
    calls(["get_order_status", { order_id: key }]),
    fails(401, { message: `Neither ${key} nor ${header}` }),
  );
  await app.send();
  await app.click("Return result");
  await expect(app.replies.last()).toContainText("Neither [redacted] nor [redacted]");
  expect(server.requests[0].headers["x-team-key"]).toBe(header);

  const seen = [];
  for (const format of ["TypeScript", "Python", "curl", "Markdown", "JSON messages", "Board file"])
    seen.push(await app.exported(format));
  await app.tab("Reply");
  await app.select("Which request").selectOption("Request 1");
  await expect(app.inspector).toContainText("[redacted]");
  await app.tab("Request");
  await app.click("Copy as curl");
  await expect.poll(app.clipboard).toContain("curl");
  await app.click("Share");
  await expect(app.box("Link")).toHaveValue(/#board=/);
  const link = await app.box("Link").inputValue();
  const unpacked = inflateSync(Buffer.from(link.split("#board=")[1], "base64url")).toString();
  seen.push(link, unpacked, await app.clipboard(), await app.page.content(), await stored(app.page));
  for (const secret of [key, header, callboard.url.split("token=")[1]])
    expect(seen.join()).not.toContain(secret);
});

test("leaving just after a change that is too large for the journal asks first", async ({ app, page }) => {
  await app.import({ messages: [{ role: "user", content: "word ".repeat(1_200_000) }] });
  await expect(app.button("Continue")).toBeVisible();
  const isAsked = (change) =>
    page.evaluate(async (shouldChange) => {
      if (shouldChange)
        [...document.querySelectorAll("button")].find((b) => b.title.startsWith("New conv")).click();
      await new Promise((resolve) => setTimeout(resolve));
      return !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    }, change);
  await expect.poll(() => isAsked(false)).toBe(false);
  expect(await isAsked(true)).toBe(true);
  await expect.poll(() => isAsked(false)).toBe(false);
  await app.reload();
  await expect(app.page.getByRole("region", { name: "Earlier conversations" })).toBeVisible();
});
