import type { Board } from "../board/format";
import { callsOf, repliesIn } from "../board/turns";
import { compactJson, tryParseJson } from "../json/parse";
import type { Json } from "../json/value";
import { TARGET_LABELS, type Target } from "../lint/targets";
import { matches } from "../mocks/fixtures";
import { checkExpectation } from "../tests/expectations";
import { type Trial, type TrialPlan, trialCount } from "../tests/plan";
import { readDefinition } from "../tools/definition";
import { requestOf } from "../wire/request";
import { plural } from "../words";
import type { Inspected, Step, StepCheck } from "./format";

/** What a step is judged by. */
export type Scene = {
  board: Board;
  inspected: Inspected;
  /** The latest run of the board's tests. */
  testRun?: { plan: TrialPlan; trials: Trial[] };
  isAccepted(source: string, target: Target): Promise<boolean>;
};

/** What the step still waits for, in words. It is done when that is nothing. */
export async function unmetChecks({ check }: Step, scene: Scene): Promise<string[]> {
  const judged = await Promise.all(check.map((each) => judge(each, scene)));
  return judged.flatMap(([passed, expected]) => (passed ? [] : expected));
}

const holds = (wanted: string, value: unknown): boolean =>
  matches(tryParseJson(wanted) ?? null, value as Json);

async function judge(check: StepCheck, scene: Scene): Promise<[passed: boolean, expected: string]> {
  const { board, inspected, testRun } = scene;
  const replies = repliesIn(board);
  switch (check.kind) {
    case "invalid":
      return [
        replies
          .flatMap(callsOf)
          .some(({ verdict }) => verdict?.kind === "invalid" && verdict.code === check.code),
        `A call is judged ${check.code}`,
      ];
    case "request":
      return [
        replies.some((turn) => !turn.failure && holds(check.holds, requestOf(board, turn)?.json)),
        `A request holds ${compactJson(check.holds)}`,
      ];
    case "refused": {
      const failure = replies.at(-1)?.failure;
      return [
        failure?.kind === "bad_request" && failure.message.includes(check.contains),
        `The server refuses with "${check.contains}"`,
      ];
    }
    case "tool": {
      const { holds: wanted = "{}", passes } = check;
      const source = board.tools.find(({ id }) => id === check.id)?.source ?? "";
      const definition = readDefinition(source);
      const demands = [
        check.holds && `holds ${compactJson(wanted)}`,
        passes && `has no error on ${TARGET_LABELS[passes]}`,
      ];
      return [
        definition.ok &&
          holds(wanted, definition.value.fn) &&
          (!passes || (await scene.isAccepted(source, passes))),
        `The tool ${demands.filter(Boolean).join(" and ") || "can be read"}`,
      ];
    }
    case "inspecting":
      return [
        inspected.tab === check.tab && (check.request ?? inspected.request) === inspected.request,
        `The inspector shows its ${check.tab} tab${check.request ? `, at request ${check.request}` : ""}`,
      ];
    case "tested": {
      const { outcome, expects, atLeast = 1 } = check;
      const { tests = [] } = testRun?.plan ?? {};
      const trials = testRun && testRun.trials.length === trialCount(testRun.plan) ? testRun.trials : [];
      const fitting = trials.filter(
        (trial) =>
          (outcome ?? trial.outcome) === trial.outcome &&
          (!expects || tests[trial.test]?.expectations.some((each) => holds(expects, each))),
      );
      return [
        new Set(fitting.map(({ test }) => test)).size >= atLeast,
        `${plural(atLeast, "test")} ${outcome ?? "ran"}${expects ? `, expecting ${compactJson(expects)}` : ""}`,
      ];
    }
    default: {
      const { passed, expected } = checkExpectation(check, board);
      const isAnyResult = check.kind === "result" && !check.contains;
      return [passed, isAnyResult ? `${check.tool ?? "A call"} gets a result` : expected];
    }
  }
}
