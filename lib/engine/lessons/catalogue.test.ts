import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newEndpoint } from "../endpoint/endpoint";
import { newConversation } from "../loop/moves";
import { planProblem } from "../tests/plan";
import { EXAMPLES, LESSONS } from "./catalogue";
import { unmetChecks } from "./checks";
import { readLesson } from "./format";
import { beginStep, showStep } from "./show";
import { boardOf, runTestsOf, testStage, unwrap } from "./testing/stage";

describe.each([
  ["lesson", LESSONS],
  ["example", EXAMPLES],
] as const)("each %s", (kind, entries) => {
  test("is in the catalogue", () => {
    const files = Object.keys(entries).map((name) => `${name}.callboard.json`);
    expect(readdirSync(`public/${kind}s`).sort()).toEqual(files.sort());
  });

  test.each(Object.entries(entries))(
    "%s passes its own tests on the practice model",
    async (name, [title]) => {
      const board = boardOf({ kind, name });
      expect(board.name).toBe(title);
      const { plan, trials } = await runTestsOf(board);
      expect(planProblem(plan, newEndpoint("practice"))).toBeUndefined();
      expect(trials.flatMap(({ checks }) => checks.filter(({ passed }) => !passed))).toEqual([]);
      expect(trials.map(({ outcome }) => outcome)).toEqual(board.tests.map(() => "passed"));
    },
  );
});

test.each(Object.keys(EXAMPLES))("%s says when a direct call is better", (name) => {
  expect(unwrap(readLesson(boardOf({ kind: "example", name }))).about).toContain("direct call");
});

describe.each(Object.keys(LESSONS))("%s", (name) => {
  const board = boardOf({ kind: "lesson", name });
  const { steps } = unwrap(readLesson(board));

  test("is completed by Show me, and no step passes before its moves", async () => {
    const stage = testStage(board);
    for (const [index, step] of steps.entries()) {
      stage.update((now) => beginStep(now, step));
      expect(await stage.isDone(step), step.title).toBe(false);
      await showStep(steps, index, stage);
      expect(await unmetChecks(step, stage.scene()), step.title).toEqual([]);
    }
    const { trials } = await runTestsOf(stage.read());
    expect(new Set(trials.map(({ outcome }) => outcome))).toEqual(new Set(["passed"]));
  });

  test("is not passed by only pressing Send, where a step asks for more", async () => {
    const stage = testStage(board);
    for (const [index, step] of steps.entries()) {
      const before = stage.read();
      if (
        step.message &&
        step.show.some((move) => move.do !== "inspect" && (move.do !== "send" || move.misbehave))
      ) {
        await showStep([{ ...step, show: [{ do: "send" }] }], 0, stage);
        // The first step of this lesson sets what is set already.
        expect(await stage.isDone(step), step.title).toBe(name === "tool-choice" && index === 0);
      }
      stage.update(() => before);
      await showStep(steps, index, stage);
    }
  });

  test("can be shown after the learner has left each step's conversation", async () => {
    const stage = testStage(board);
    for (const [index, step] of steps.entries()) {
      stage.update(newConversation);
      await showStep(steps, index, stage);
      expect(await unmetChecks(step, stage.scene()), step.title).toEqual([]);
    }
  });
});
