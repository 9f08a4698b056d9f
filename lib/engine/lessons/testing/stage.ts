import { readFileSync } from "node:fs";
import type { Board } from "../../board/format";
import { openBoard } from "../../board/open";
import { fixTool } from "../../lint/fix-tool";
import { lintTools } from "../../lint/lint-tools";
import { Loop } from "../../loop/loop";
import type { Outcome } from "../../outcome";
import type { Misbehaviour } from "../../practice/misbehaviour";
import { practiceFetch } from "../../practice/practice-fetch";
import { testEffects } from "../../testing/effects";
import { runTrials } from "../../tests/run-trials";
import { countLazily } from "../../tokens/count-lazily";
import { fileOf, type Source } from "../catalogue";
import { type Scene, unmetChecks } from "../checks";
import type { Stage } from "../show";

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (!outcome.ok) throw new Error(outcome.error);
  return outcome.value;
}

export const boardOf = (source: Source): Board =>
  unwrap(openBoard(JSON.parse(readFileSync(`public${fileOf(source)}`, "utf8"))));

export async function runTestsOf(board: Board): Promise<NonNullable<Scene["testRun"]>> {
  const plan = { board, tests: board.tests, variants: [{ label: "" }], trials: 1 };
  const { signal } = new AbortController();
  return {
    plan,
    trials: await runTrials({ ...plan, signal, concurrency: 1, effectsFor: () => testEffects(board) }),
  };
}

/** A lesson's stage in memory, on the practice model. */
export function testStage(board: Board): Stage & { scene(): Scene } {
  let next: Misbehaviour | undefined;
  const takeMisbehaviour = (): Misbehaviour | undefined => {
    const taken = next;
    next = undefined;
    return taken;
  };
  const fetch = practiceFetch({ countTokens: countLazily, script: board.practiceReplies, takeMisbehaviour });
  const effects = testEffects(board);
  effects.fetch = fetch;
  const seen: Pick<Scene, "inspected" | "testRun"> = { inspected: { tab: "tokens" } };
  const scene = (): Scene => ({
    ...seen,
    board: effects.read(),
    isAccepted: async (source, target) =>
      !lintTools([source], [target])[0]?.[target]?.some(({ severity }) => severity === "error"),
  });
  return {
    scene,
    read: effects.read,
    update: effects.update,
    work: (task) => task(new Loop(effects)),
    misbehave(misbehaviour) {
      next = misbehaviour;
    },
    fix: async (source, target) => fixTool(source, target).source,
    async runTests() {
      seen.testRun = await runTestsOf(effects.read());
    },
    async attend(move) {
      if (move.do === "inspect") seen.inspected = move;
      return true;
    },
    isDone: async (step) => (await unmetChecks(step, scene())).length === 0,
  };
}
