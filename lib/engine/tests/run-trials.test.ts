import { expect, test } from "vitest";
import { newEndpoint } from "../endpoint/endpoint";
import { sleep } from "../sleep";
import { testEffects } from "../testing/effects";
import { scripted } from "../testing/script";
import { boardOfTrial, mostRequests, planProblem } from "./plan";
import { runTrials } from "./run-trials";
import { formatPassRate, passRate, summarise } from "./summarise";
import { starter, written } from "./testing/boards";

const plan = { board: starter, tests: [starter.tests[0]], variants: [{ label: "A" }], trials: 3 };
const run = (options, effects = testEffects(starter)) =>
  runTrials({ ...plan, concurrency: 2, signal: effects.signal, effectsFor: () => effects, ...options });

test("each variant changes only its own column", async () => {
  const variants = [
    { label: "Prompt", system: "Be brief." },
    { label: "Model", model: "practice-invalid-arguments" },
    { label: "Choice", toolChoice: { mode: "none" } },
    { label: "Tool", sources: { status: '{"name": "stuff"}' } },
  ];
  const trials = await run({ variants });
  const columns = variants.map((_, at) => summarise(trials.filter(({ variant }) => variant === at)));
  expect(columns).toMatchObject([
    { passed: 3, invalidShare: 0, meanRounds: 2 },
    { failed: 3, invalidShare: 0.5, meanRounds: 3 },
    { failed: 3, invalidShare: undefined, meanRounds: 1 },
    { failed: 3 },
  ]);
  const prompted = trials.find(({ variant }) => variant === 0);
  expect(boardOfTrial({ ...plan, variants }, prompted)).toMatchObject({
    system: "Be brief.",
    turns: { length: 3 },
  });
});

test("concurrency is bounded", async () => {
  let [open, most] = [0, 0];
  const fetch = async (url, init) => {
    most = Math.max(most, ++open);
    await sleep(5);
    open--;
    return scripted("Hello.")(url, init);
  };
  expect(await run({ trials: 12, concurrency: 3 }, testEffects(starter, { fetch }))).toHaveLength(12);
  expect(most).toBe(3);
});

test("Stop is heard even where no reply leaves the thread, and keeps only finished trials", async () => {
  const stop = new AbortController();
  const seen = [];
  const onTrial = (trial) => seen.push(trial) === 1 && setTimeout(() => stop.abort());
  const trials = await run({ trials: 10_000, signal: stop.signal, onTrial });
  expect(trials).toEqual(seen);
  expect(trials.length).toBeLessThan(10_000);
  expect(summarise(trials).passed).toBe(trials.length);
});

test("the most requests are what a model that never answers takes", async () => {
  const tests = [written({ caps: { rounds: 4, repeats: 9 }, script: [{ calls: [{ name: "ghost" }] }] })];
  const effects = testEffects(starter, { fetch: scripted([["ghost"]]) });
  await run({ tests }, effects);
  expect([mostRequests({ ...plan, tests }), effects.requests.length]).toEqual([9, 9]);
});

test.each([
  [{ tests: [] }, "no tests"],
  [{ trials: 0 }, "1 to 10,000 trials"],
  [{ variants: Array(5).fill({ label: "A" }) }, "1 to 4 variants"],
  [{ variants: [{ label: "A" }, { label: "B", sources: { cancel: "{" } }] }, "cannot run on B"],
  [{ tests: [written({ messages: [] })] }, "needs a message"],
  [
    { tests: [written({ expectations: [{ kind: "not_called", tool: "cancel" }] })] },
    "names cancel, which is not a tool",
  ],
  [{ tests: [written({ fixtures: [{ tool: "cancel_order", when: "{", result: "" }] })] }, "as a JSON object"],
])("a plan that cannot work is refused before it starts", (change, words) => {
  expect(planProblem({ ...plan, ...change }, newEndpoint("practice"))).toContain(words);
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("the Wilson interval of %i in %i", (passed, count, low, high) => {
  expect(passRate(passed, count)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test("one failure in a thousand is not shown as 100%", () => {
  expect(formatPassRate(passRate(999, 1000))).toBe("99% (99–99%)");
  expect(formatPassRate(passRate(20, 20))).toBe("100% (84–100%)");
});

test("trials that did not judge the model are counted apart, and are in no figure", () => {
  const trial = (outcome, figure) => ({
    outcome,
    rounds: figure,
    tokens: figure,
    latencyMs: figure,
    calls: 2,
    invalidCalls: 0,
  });
  const apart = [trial("request_failed", 900), trial("unanswered", 900)];
  expect(
    summarise([trial("passed", 1), trial("failed", 2), trial("passed", 6), trial("passed", 3), ...apart]),
  ).toMatchObject({
    trials: 6,
    requestFailed: 1,
    unanswered: 1,
    passRate: { rate: 0.75 },
    meanTokens: 3,
    medianLatencyMs: 2.5,
  });
  expect(summarise(apart).passRate).toBeUndefined();
});
