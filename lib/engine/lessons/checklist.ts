// Ten things to get right before a tool loop ships, judged by a board and its open conversation.
import { type Board, type Call, type Tool, USUAL_CAPS } from "../board/format";
import { callsOf, conversation, rawTurnOf } from "../board/turns";
import { checkHistory, type HistoryFinding } from "../history/check-history";
import { asObject, asText, isObject, type JsonObject } from "../json/value";
import { DESCRIPTION_RULE } from "../lint/rules/envelope";
import { subjectOf } from "../lint/subject";
import { isForcing } from "../loop/guards";
import { toolFor } from "../loop/next-step";
import { resolveRef, walkSchema } from "../schema/walk";
import { readDefinition, toolLabel } from "../tools/definition";
import { storedJson } from "../wire/history";
import { formatCount, plural } from "../words";
import type { LessonName } from "./catalogue";

/** Where an item's evidence or remedy is. */
export type Place =
  | { at: "tool"; id: string; tab: "definition" | "answer" }
  | { at: "transcript" | "request" | "tokens" | "settings" };

/** `untried`: the board has nothing to judge it by yet. `unknowable`: only the user's own code can tell. */
type Judgement = { status: "met" | "unmet" | "untried" | "unknowable"; detail: string; place?: Place };
export type Item = Judgement & { title: string; lesson: LessonName };

type Facts = { board: Board; tools: Tool[]; calls: Call[]; faults: HistoryFinding[] };

/** About 500 tokens of English, and more of JSON. */
const LARGE_RESULT = 2000;

const TRANSCRIPT: Place = { at: "transcript" };
const NO_TOOLS: Judgement = { status: "untried", detail: "No tool is enabled." };
const NO_CALLS: Judgement = {
  status: "untried",
  detail: "This conversation has no call yet.",
  place: TRANSCRIPT,
};
const met = (detail: string, place?: Place): Judgement => ({ status: "met", detail, place });
const unmet = (detail: string, place?: Place): Judgement => ({ status: "unmet", detail, place });
const placeOf = (tool: Tool | undefined, tab: "definition" | "answer"): Place | undefined =>
  tool && { at: "tool", id: tool.id, tab };

function everyTool(tools: Tool[], faultOf: (fn: JsonObject) => string | undefined, fine: string): Judgement {
  const faulty = tools.flatMap((tool) => {
    const definition = readDefinition(tool.source);
    const fault = definition.ok ? faultOf(definition.value.fn) : "cannot be read";
    return fault ? { tool, fault } : [];
  });
  const [first] = faulty;
  if (!first) return tools.length > 0 ? met(fine, placeOf(tools[0], "definition")) : NO_TOOLS;
  const more = faulty.length > 1 ? ` Also mend ${plural(faulty.length - 1, "other tool")}.` : "";
  return unmet(`${toolLabel(first.tool.source)} ${first.fault}.${more}`, placeOf(first.tool, "definition"));
}

function missingPart(fn: JsonObject): string | undefined {
  if ([...DESCRIPTION_RULE.check(subjectOf(fn))].length > 0)
    return "has no description that adds to its name";
  return isObject(fn.parameters) ? undefined : "has no schema";
}

function undescribedParameter({ parameters }: JsonObject): string | undefined {
  const isDescribed = (schema: unknown): boolean => asText(asObject(schema).description).trim() !== "";
  const bare = walkSchema(parameters).find(
    ({ keyword, schema }) =>
      keyword === "properties" &&
      !isDescribed(schema) &&
      !isDescribed(resolveRef(parameters, asText(schema.$ref))),
  );
  return bare && `does not describe its parameter ${bare.path.at(-1)}`;
}

function validated({ board, calls }: Facts): Judgement {
  const unchecked = calls.find(({ verdict }) => verdict?.kind === "unchecked");
  if (unchecked) {
    const place = placeOf(toolFor(board.tools, unchecked.name), "definition");
    return unmet(`A call to ${unchecked.name} could not be checked against its schema.`, place ?? TRANSCRIPT);
  }
  const checked = calls.filter(({ verdict }) => verdict);
  if (checked.length === 0)
    return { ...NO_CALLS, detail: "No call has been checked in this conversation yet." };
  const refused = checked.filter(({ verdict }) => verdict?.kind === "invalid").length;
  return met(`Callboard checked ${plural(checked.length, "call")} and refused ${refused}.`, TRANSCRIPT);
}

function authorised({ tools }: Facts): Judgement {
  const asking = tools.filter((tool) => tool.sideEffects);
  return {
    status: "unknowable",
    detail: `Who may do what is decided in your own code. Here, ${asking.length > 0 ? `approval is asked for ${plural(asking.length, "tool")}` : "no tool asks for approval"}.`,
    place: placeOf(asking[0] ?? tools[0], "answer"),
  };
}

function ordered({ calls, faults }: Facts): Judgement {
  const fault = faults.find(({ rule }) => rule === "result-without-call" || rule === "result-out-of-place");
  if (fault) return unmet(fault.message, TRANSCRIPT);
  return calls.length > 0
    ? met("Each result follows the turn that asked for it.", { at: "request" })
    : NO_CALLS;
}

function answered({ calls, faults }: Facts): Judgement {
  const fault = faults.find(({ rule }) => rule === "call-without-result");
  if (fault) return unmet(fault.message, TRANSCRIPT);
  const silent = calls.find(({ result }) => !result?.text.trim() && !result?.parts);
  if (silent)
    return unmet(
      `A call to ${silent.name} has ${silent.result ? "an empty result" : "no result yet"}.`,
      TRANSCRIPT,
    );
  return calls.length > 0
    ? met(`${plural(calls.length, "call")}, each with a result.`, TRANSCRIPT)
    : NO_CALLS;
}

function small({ board, calls }: Facts): Judgement {
  const sizeOf = (call: Call): number => call.result?.text.length ?? 0;
  const [largest] = calls.filter(({ result }) => result).sort((a, b) => sizeOf(b) - sizeOf(a));
  if (!largest) return { ...NO_CALLS, detail: "This conversation has no result yet." };
  const size = `The largest, from ${largest.name}, has ${plural(sizeOf(largest), "character")}.`;
  return sizeOf(largest) > LARGE_RESULT
    ? unmet(
        `${size} Aim for under ${formatCount(LARGE_RESULT)}.`,
        placeOf(toolFor(board.tools, largest.name), "answer") ?? TRANSCRIPT,
      )
    : met(`${size} Whether the model needs every field is for you to judge.`, { at: "tokens" });
}

function capped({ board: { caps } }: Facts): Judgement {
  const limits = `A run stops at ${plural(caps.rounds, "round")} or ${plural(caps.tokens, "token")}.`;
  return caps.rounds > USUAL_CAPS.rounds || caps.tokens > USUAL_CAPS.tokens
    ? unmet(`${limits} That is more than most tasks need.`, { at: "settings" })
    : met(limits, { at: "settings" });
}

function chosen({ board: { toolChoice, keepForcing } }: Facts): Judgement {
  if (isForcing(toolChoice) && keepForcing)
    return unmet("A call is forced in every round, so the model can never answer.", TRANSCRIPT);
  if (toolChoice.mode !== "auto")
    return met(`It is set to ${toolChoice.mode === "named" ? toolChoice.name : toolChoice.mode}.`, {
      at: "request",
    });
  const detail = "It is auto, the default, which suits most uses. Only you know whether you chose it.";
  return { status: "unknowable", detail, place: TRANSCRIPT };
}

const ITEMS: [title: string, lesson: LessonName, judge: (facts: Facts) => Judgement][] = [
  [
    "Each tool is named, described and given a schema",
    "writing-a-tool",
    ({ tools }) =>
      everyTool(
        tools,
        missingPart,
        "Each has all three. Only trials on a real model show whether a description is clear.",
      ),
  ],
  [
    "Each parameter says what its values look like",
    "writing-a-tool",
    ({ tools }) =>
      everyTool(
        tools,
        undescribedParameter,
        "Each has a description. Read them for formats, units and limits, which Callboard cannot judge.",
      ),
  ],
  ["No call runs before its arguments are parsed and checked", "untrusted-arguments", validated],
  ["Your code decides what is allowed", "several-calls", authorised],
  ["The model's turn goes back ahead of its results", "closing-the-loop", ordered],
  ["No call goes unanswered, even one that failed", "errors-and-empty-results", answered],
  ["Results are short", "results-compound", small],
  ["Rounds and tokens both have a limit", "the-endless-loop", capped],
  ["tool_choice is a decision", "tool-choice", chosen],
  [
    "Your logs hold each call's arguments and the size of its result",
    "testing-the-transcript",
    () => ({
      status: "unknowable",
      detail: "The transcript holds both, but Callboard cannot see your program's logs.",
      place: TRANSCRIPT,
    }),
  ],
];

export function checklist(board: Board): Item[] {
  const path = conversation(board);
  // Only a request that was edited or imported can hold a malformed history.
  const raw = rawTurnOf(board);
  const facts = {
    board,
    tools: board.tools.filter((tool) => tool.enabled),
    calls: path.flatMap(callsOf),
    faults: raw ? checkHistory(asObject(storedJson(raw.body))) : [],
  };
  return ITEMS.map(([title, lesson, judge]) => ({ title, lesson, ...judge(facts) }));
}
