import { setTimeout as pause } from "node:timers/promises";
import { App } from "../support/app";
import { largeBoard } from "../support/large-board";
import { coldLoad, cost, median, medians, streaming, timeUntil, typing } from "./measures";
import { HANDLER_ROUNDS } from "./stream-server";

const VIEWPORT = { width: 1440, height: 900 };

export function pageRows({ browser, callboard, server, peer, runs, row }) {
  async function openOurs(board) {
    const context = await browser.newContext({
      viewport: VIEWPORT,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const app = new App(await context.newPage());
    await app.open(callboard.url);
    if (board) await app.import(board);
    await app.editor("Tool definition").waitFor();
    await app.inspector.getByText("Input of each request").waitFor({ timeout: 120_000 });
    await app.page.waitForTimeout(1500);
    return {
      app,
      page: app.page,
      box: app.message,
      send: () => app.page.keyboard.press("ControlOrMeta+Enter"),
    };
  }

  async function openOther(path) {
    const page = await (await browser.newContext({ viewport: VIEWPORT })).newPage();
    await page.goto(server.origin + path);
    const send = () =>
      path === "/control" ? page.getByRole("button").click() : page.keyboard.press("Enter");
    return { page, box: page.locator("textarea").first(), send };
  }

  const using = async (opening, measure) => {
    const subject = await opening;
    return measure(subject).finally(() => subject.page.context().close());
  };
  const streamed = (open, kind) =>
    medians(runs, () => using(open(), (subject) => streaming(subject, server, kind)));
  const controls = {};
  const control = async (kind) => {
    controls[kind] ??= await streamed(() => openOther("/control"), kind);
    return controls[kind];
  };

  async function load() {
    const ours = await medians(2 * runs + 1, () => coldLoad(browser, callboard.url));
    const theirs = peer && (await medians(2 * runs + 1, () => coldLoad(browser, peer.origin)));
    row("JavaScript before the message box works, gzip", "kB", ours.kB, { most: 250, peer: theirs?.kB });
    row("Cold load until the message box works", "ms", ours.ms, {
      most: theirs && theirs.ms / 2,
      peer: theirs?.ms,
    });
  }

  async function streams() {
    for (const [kind, name, share] of [
      ["text", "Text reply", 0.9],
      ["arguments", "200 KB of arguments", 0.8],
    ]) {
      const [bare, ours] = [await control(kind), await streamed(openOurs, kind)];
      const theirs = peer && (await streamed(() => openOther("/"), kind));
      const beside = (figure) => ({ control: bare[figure], peer: theirs?.[figure] });
      row(`${name}: CPU`, "ms", ours.cpu, { most: share * bare.cpu, ...beside("cpu") });
      row(`${name}: tasks over 50 ms`, "", ours.longTasks, { most: 0, ...beside("longTasks") });
      row(`${name}: updates a second`, "", ours.perSecond, { least: 20, ...beside("perSecond") });
      if (kind === "text")
        row("Last chunk to the page", "ms", ours.lag, { most: bare.lag, ...beside("lag") });
    }
  }

  async function boardOf(scale) {
    return using(openOurs(largeBoard(scale)), async (subject) => {
      const { app, page } = subject;
      const isOpen = `function () { return [...document.querySelectorAll("article")].at(-1)?.textContent.includes("Answer ${100 * scale - 1}:") }`;
      const open = await medians(runs, async () => {
        const tab = await page.context().newPage();
        return { ms: await timeUntil(tab, callboard.origin, isOpen).finally(() => tab.close()) };
      });
      const key = await medians(runs, () => typing(subject));
      await app.editor("Tool definition").getByText('"description"').first().click();
      await page.keyboard.press("End");
      for (let left = 0; left < 2; left++) await page.keyboard.press("ArrowLeft");
      await page.waitForTimeout(1000);
      const times = [];
      const edits = await cost(page, async () => {
        for (let edit = 0; edit < 8; edit++) times.push(await timeEdit(page, edit % 2 ? "Backspace" : "\\"));
      });
      const reply = await medians(runs, () => streaming(subject, server, "text"));
      return {
        open: open.ms,
        key: key.ms,
        edit: median(times),
        editTasks: edits.longTasks,
        reply: reply.cpu,
      };
    });
  }

  async function boards() {
    const [bare, large, huge] = [await control("text"), await boardOf(1), await boardOf(10)];
    row("Large board: open", "ms", large.open, { most: 600 });
    row("Large board: CPU for a keystroke", "ms", large.key, {
      most: 3.5,
      control: (await using(openOther("/control"), typing)).ms,
      peer: peer && (await using(openOther("/"), typing)).ms,
    });
    row("Large board: text reply, CPU", "ms", large.reply, { most: bare.cpu, control: bare.cpu });
    row("Large board: schema edit to findings and count", "ms", large.edit, { most: 100 });
    row("Large board: tasks over 50 ms in 8 edits", "", large.editTasks, { most: 0 });
    row("Ten times that: open", "ms", huge.open, { most: 10 * large.open });
    // "Unchanged" allows for the 15% by which runs differ.
    row("Ten times that: CPU for a keystroke", "ms", huge.key, { most: 1.15 * large.key });
    row("Ten times that: text reply, CPU", "ms", huge.reply, { most: 1.15 * large.reply });
  }

  async function rounds() {
    const gap = async (act) => {
      server.arrivals.length = 0;
      await act();
      return median(server.gaps());
    };
    const { ours, bare } = await medians(runs, () =>
      using(openOurs(), async ({ app, page, send }) => {
        await app.tab("Settings");
        await app.box("Round cap").fill("100");
        await app.tab("Tokens");
        await app.message.fill("rounds");
        return {
          // Watching the page would slow it.
          ours: await gap(async () => {
            await send();
            while (server.arrivals.length <= HANDLER_ROUNDS) await pause(200);
            await app.idle();
          }),
          bare: await gap(() => page.evaluate(onlyRequests, server.url)),
        };
      }),
    );
    row("One round with a handler, in the page", "ms", ours, { most: 10, control: bare });
  }

  return { load, streams, boards, rounds };
}

/** The floor of a round: one request after another through the relay, with nothing read or drawn. */
async function onlyRequests(baseUrl) {
  const body = JSON.stringify({ messages: [{ role: "user", content: "Hello" }] });
  const request = { method: "POST", headers: { "x-callboard-base-url": baseUrl }, body };
  for (let round = 0; round < 30; round++) await (await fetch("/api/relay/chat/completions", request)).text();
}

/** A stray backslash breaks the tool and removing it mends it. Each shows in the strip and in the tool's count. */
async function timeEdit(page, key) {
  // tsx wraps named functions in a helper, which the page lacks.
  await page.evaluate("window.__name = (fn) => fn");
  await page.evaluate(() => {
    const shown = () =>
      ['[aria-label="Targets"] button', '[aria-label="Tools"] li button > :last-child'].map(
        (part) => document.querySelector(part).textContent,
      );
    const before = shown();
    window.edited = new Promise((resolve) => {
      const onKey = ({ timeStamp }) => {
        const check = () =>
          shown().every((text, index) => text !== before[index])
            ? resolve(performance.now() - timeStamp)
            : requestAnimationFrame(check);
        check();
      };
      addEventListener("keydown", onKey, { once: true, capture: true });
    });
  });
  await page.keyboard.press(key);
  const ms = await page.evaluate("window.edited");
  await page.waitForTimeout(500);
  return ms;
}
