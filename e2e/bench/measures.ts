// Each measure works on any page that has a message box, so that peers are timed by the same code.
import { gzipSync } from "node:zlib";
import { LAST_WORD } from "./stream-server";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median of each figure over several runs. */
export async function medians(runs, measure) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await measure());
  return Object.fromEntries(
    Object.keys(results[0]).map((key) => [key, median(results.map((result) => result[key]))]),
  );
}

/** Main-thread time and tasks over 50 ms while `action` runs. */
export async function cost(page, action) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const threadMs = async () =>
    1000 *
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  await page.evaluate(() => {
    window.longTasks = 0;
    window.taskWatch?.disconnect();
    window.taskWatch = new PerformanceObserver((list) => {
      window.longTasks += list.getEntries().length;
    });
    window.taskWatch.observe({ type: "longtask" });
  });
  const before = await threadMs();
  await action();
  return { cpu: (await threadMs()) - before, longTasks: await page.evaluate(() => window.longTasks) };
}

/** The time from navigation to the first frame in which `isReady` holds. */
export async function timeUntil(page, url, isReady) {
  await page.addInitScript(
    `(function check() { if ((${isReady})()) window.readyAt ??= performance.now(); else requestAnimationFrame(check); })()`,
  );
  await page.goto(url, { waitUntil: "commit" });
  return (
    await page.waitForFunction(() => window.readyAt, undefined, { polling: 200, timeout: 120_000 })
  ).jsonValue();
}

export async function coldLoad(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const ms = await timeUntil(page, url, 'function () { return document.querySelector("textarea:enabled") }');
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name, responseEnd }) => (/\.js\b/.test(name) && responseEnd < window.readyAt ? name : [])),
  );
  await page.close();
  const sizes = await Promise.all(
    [...new Set(scripts)].map(async (script) => gzipSync(await (await fetch(script)).arrayBuffer()).length),
  );
  return { ms, kB: sizes.reduce((sum, size) => sum + size, 0) / 1000 };
}

export async function streaming({ page, box, send }, server, kind) {
  await box.fill(kind);
  await page.waitForTimeout(1000);
  await page.evaluate((lastWord) => {
    window.watch?.disconnect();
    Object.assign(window, { updates: new Set(), endAt: 0 });
    window.watch = new MutationObserver((changes) => {
      window.updates.add(Math.floor(performance.now() / 16));
      const nodes = changes.flatMap((change) =>
        change.type === "characterData" ? change.target : [...change.addedNodes],
      );
      if (nodes.some((node) => node.textContent.includes(lastWord))) window.endAt ||= Date.now();
    });
    window.watch.observe(document.body, { subtree: true, childList: true, characterData: true });
  }, LAST_WORD);
  const started = Date.now();
  const spent = await cost(page, async () => {
    await send();
    await page.waitForTimeout(3000);
    await server.ended;
    if (kind === "text") await page.waitForFunction(() => window.endAt, undefined, { polling: 200 });
    await page.waitForTimeout(500);
  });
  const { updates, endAt } = await page.evaluate(() => ({
    updates: window.updates.size,
    endAt: window.endAt,
  }));
  return {
    ...spent,
    lag: endAt - server.lastChunkAt,
    perSecond: (1000 * updates) / (server.lastChunkAt - started),
  };
}

export async function typing({ page, box }) {
  const text = "Could you look up where my parcel is right now?";
  await box.fill("");
  await page.waitForTimeout(1000);
  return { ms: (await cost(page, () => page.keyboard.type(text, { delay: 80 }))).cpu / text.length };
}
