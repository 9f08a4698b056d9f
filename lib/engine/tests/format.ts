import * as z from "zod/mini";
import type { Fault, ToolChoice } from "../board/format";
import { newId } from "../id";

/** The ways of ending that a test can expect. */
export const STOPS = [
  "answered",
  "awaiting_results",
  "round_cap",
  "token_cap",
  "repeated_call",
  "truncated",
] as const;

/** The parts that tests share with the board's own format, which passes them in. */
type Shared = {
  jsonText: z.ZodMiniType<string>;
  toolChoice: z.ZodMiniType<ToolChoice>;
  fault: z.ZodMiniType<Fault>;
};

// Destructuring `z` would bundle all of it.
const optional = z.optional;
const withDefault = z.prefault;
const count = (least: number) => z.int().check(z.minimum(least));
const list = <Item extends z.ZodMiniType>(item: Item) => withDefault(z.array(item), []);

/** A misspelt field is an error, since dropping it would quietly weaken the test. */
export const fields = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `there is no field "${issue.keys[0]}".` : undefined,
  });

export const expectationFormat = (jsonText: Shared["jsonText"]) =>
  z.discriminatedUnion(
    "kind",
    [
      /** A call that was not invalid. Its arguments hold the given fields and, if `exact`, no others. */
      fields({
        kind: z.literal("called"),
        tool: z.string(),
        arguments: optional(jsonText),
        exact: optional(z.boolean()),
      }),
      /** These calls and no others. */
      fields({ kind: z.literal("calls"), tools: z.array(z.string()), anyOrder: optional(z.boolean()) }),
      /** Without a `tool`, no call at all. */
      fields({ kind: z.literal("not_called"), tool: optional(z.string()) }),
      fields({ kind: z.literal("valid") }),
      fields({ kind: z.literal("result"), tool: optional(z.string()), contains: z.string() }),
      fields({ kind: z.literal("max_rounds"), rounds: count(1) }),
      fields({ kind: z.literal("max_tokens"), tokens: count(1) }),
      fields({ kind: z.literal("stopped"), stop: z.enum(STOPS) }),
      /** With `not`, the text must be absent. */
      fields({ kind: z.literal("answer"), contains: z.string(), not: optional(z.boolean()) }),
    ],
    "expected called, calls, not_called, valid, result, max_rounds, max_tokens, stopped or answer",
  );

export function testsFormat({ jsonText, toolChoice, fault }: Shared) {
  const when = withDefault(jsonText, "");
  const scriptedTurn = fields({
    text: optional(z.string()),
    calls: list(fields({ name: z.string(), arguments: withDefault(jsonText, "{}") })),
  });
  const test = fields({
    id: withDefault(z.string(), () => newId()),
    name: z.string(),
    /** Each is sent once the one before it is answered. */
    messages: z.array(z.string()),
    /** They come before the tool's own mock. One without a `tool` comes last, and answers any call. */
    fixtures: list(fields({ tool: optional(z.string()), when, result: jsonText })),
    /** A side effect that no entry allows is denied. */
    approvals: list(fields({ tool: z.string(), when, allow: withDefault(z.boolean(), true) })),
    faults: list(fields({ tool: z.string(), fault })),
    /** Stands in for the model's replies, from the first. At a null, and after the end, the model is asked. */
    script: list(z.nullable(scriptedTurn)),
    toolChoice: optional(toolChoice),
    keepForcing: optional(z.boolean()),
    caps: optional(
      fields({ rounds: optional(count(1)), tokens: optional(count(1)), repeats: optional(count(2)) }),
    ),
    expectations: list(expectationFormat(jsonText)),
  });
  return z
    .array(test)
    .check(
      z.refine(
        (tests) => new Set(tests.map(({ id }) => id)).size === tests.length,
        "two tests have the same id.",
      ),
    );
}

export type Test = z.output<ReturnType<typeof testsFormat>>[number];
export type Expectation = Test["expectations"][number];
export type ExpectedStop = (typeof STOPS)[number];

export const newTest = (name: string, messages: string[], more: Partial<Test> = {}): Test => ({
  id: newId(),
  name,
  messages,
  fixtures: [],
  approvals: [],
  faults: [],
  script: [],
  expectations: [],
  ...more,
});
