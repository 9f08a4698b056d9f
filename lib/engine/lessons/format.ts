// A board only carries its lesson. It is read here, so that boards without one never load this.
import * as z from "zod/mini";
import { type Board, INVALID_CODES, jsonText, toolChoice, USUAL_CAPS } from "../board/format";
import { describeIssue } from "../board/open";
import { TARGETS } from "../lint/targets";
import { fail, type Outcome, ok } from "../outcome";
import { MISBEHAVIOUR_IDS } from "../practice/misbehaviour";
import { expectationFormat, fields } from "../tests/format";

const MAX_STEPS = 50;

const optional = z.optional;
const upTo = (most: number) => z.int().check(z.minimum(1), z.maximum(most, `expected at most ${most}`));
const expectation = expectationFormat(jsonText);
const target = z.enum(TARGETS);
const looking = { tab: z.enum(["tokens", "request", "reply", "settings"]), request: optional(z.int()) };

/** A tool is named by its id here, since a lesson may have it renamed. */
const check = z.discriminatedUnion(
  "kind",
  [
    ...expectation.def.options,
    fields({
      kind: z.literal("invalid"),
      code: z.enum(INVALID_CODES),
    }),
    fields({ kind: z.literal("request"), holds: jsonText }),
    fields({ kind: z.literal("refused"), contains: z.string() }),
    fields({ kind: z.literal("tool"), id: z.string(), holds: optional(jsonText), passes: optional(target) }),
    fields({ kind: z.literal("inspecting"), ...looking }),
    fields({
      kind: z.literal("tested"),
      outcome: optional(z.enum(["passed", "failed"])),
      expects: optional(jsonText),
      atLeast: optional(z.int()),
    }),
  ],
  "expected a test's expectation, invalid, request, refused, tool, inspecting or tested",
);

const move = z.discriminatedUnion(
  "do",
  [
    fields({ do: z.literal("send"), misbehave: optional(z.enum(MISBEHAVIOUR_IDS)) }),
    fields({ do: z.enum(["run_again", "continue", "approve", "suggest_tests", "run_tests"]) }),
    fields({ do: z.literal("return"), result: optional(jsonText) }),
    // The import preview cannot show these, so they stop short of raised caps and extra request fields.
    fields({
      do: z.literal("set"),
      toolChoice: optional(toolChoice),
      keepForcing: optional(z.boolean()),
      parallelToolCalls: optional(z.boolean()),
      roundCap: optional(upTo(USUAL_CAPS.rounds)),
      tokenCap: optional(upTo(USUAL_CAPS.tokens)),
    }),
    fields({ do: z.literal("define"), id: z.string(), pointer: z.string(), value: z.unknown() }),
    fields({ do: z.literal("fix"), id: z.string(), target }),
    fields({ do: z.literal("write_handler"), id: z.string(), handler: z.string() }),
    fields({
      do: z.literal("send_edited"),
      without: optional(z.array(z.string())),
      repair: optional(z.boolean()),
    }),
    fields({ do: z.literal("inspect"), ...looking }),
    fields({ do: z.literal("expect"), id: z.string(), expectation }),
  ],
  "expected send, run_again, continue, approve, return, set, define, fix, write_handler, send_edited, inspect, expect, suggest_tests or run_tests",
);

const step = fields({
  title: z.string(),
  text: z.string(),
  hint: z.string(),
  /** What the learner has just seen, and why it matters. */
  after: z.string(),
  /** The turn that the step starts at, or null for a new conversation. Without it, the conversation goes on. */
  from: optional(z.nullable(z.string())),
  /** Put in the message box, and not sent. */
  message: optional(z.string()),
  open: optional(fields({ id: z.string(), tab: z.enum(["definition", "answer"]) })),
  check: z.array(check).check(z.minLength(1, "a step needs a check.")),
  show: z.array(move).check(z.minLength(1, "a step needs a move to show.")),
});

const lessonFormat = fields({
  about: z.prefault(z.string(), ""),
  steps: z.prefault(
    z.array(step).check(z.maxLength(MAX_STEPS, `a lesson has at most ${MAX_STEPS} steps.`)),
    [],
  ),
});

export type Lesson = z.output<typeof lessonFormat>;
export type Step = Lesson["steps"][number];
export type StepCheck = Step["check"][number];
export type Move = Step["show"][number];
export type Inspected = Pick<Extract<Move, { do: "inspect" }>, "tab" | "request">;

export function readLesson({ lesson, turns }: Pick<Board, "lesson" | "turns">): Outcome<Lesson> {
  const parsed = lessonFormat.safeParse(lesson);
  if (!parsed.success) return fail(`This lesson is damaged at /lesson${describeIssue(parsed.error)}`);
  const lost = parsed.data.steps.find(({ from }) => from && !turns.some(({ id }) => id === from));
  return lost
    ? fail(`The step "${lost.title}" starts at the turn ${lost.from}, which this board lacks.`)
    : ok(parsed.data);
}
