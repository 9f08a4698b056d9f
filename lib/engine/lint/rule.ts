import { type Json, type JsonObject, type JsonPath, stringifyJson } from "../json/value";
import type { SchemaNode } from "../schema/walk";
import { clip } from "../words";
import type { Subject } from "./subject";
import { TARGETS, type Target } from "./targets";

/** `doubtful` is a warning that the target may refuse it, where the evidence falls short of an error. */
export type Level = "error" | "doubtful" | "warning" | "advice";
export type Levels = Partial<Record<Target, Level>>;

/** A change to one object of the tool. One place turns it into edits of the text. */
export type Repair = {
  title: string;
  changesMeaning?: string;
  apply: (object: JsonObject) => void;
  /** The one target on which it helps. */
  only?: Target;
  /** For keys written twice, which the text holds and the value does not. */
  dropsShadowedKeys?: boolean;
};

export type Problem = {
  /** From the function object to the object that has the fault, and that `repair` changes. */
  path: JsonPath;
  /** From that object to the key or value to underline. */
  at?: JsonPath;
  /** The key is at fault, not its value. */
  onKey?: boolean;
  message: string;
  /** A function, where working it out takes time that only a fix repays. */
  repair?: Repair | (() => Repair | undefined);
  /** Where this case differs from its rule. `null` means that it is fine on that target. */
  levels?: Partial<Record<Target, Level | null>>;
};

export type RuleFacts = { id: string; levels: Levels };
export type Rule = RuleFacts & { check: (tool: Subject) => Problem[] };

type SchemaProblem = Omit<Problem, "path">;

type SchemaCheck = (node: SchemaNode, tool: Subject) => SchemaProblem[] | SchemaProblem | undefined;

function checkAll(nodes: SchemaNode[], tool: Subject, check: SchemaCheck): Problem[] {
  const problems: Problem[] = [];
  for (const node of nodes) {
    const found = check(node, tool);
    if (!found) continue;
    // Spreading objects of so many shapes is slow.
    for (const problem of Array.isArray(found) ? found : [found])
      problems.push(Object.assign({ path: node.path }, problem));
  }
  return problems;
}

/** A check of each schema object by itself. */
export const eachSchema =
  (check: SchemaCheck): Rule["check"] =>
  (tool) =>
    checkAll(tool.nodes, tool, check);

/** A check of each schema object that has the keyword. */
export const eachWith =
  (keyword: string, check: SchemaCheck): Rule["check"] =>
  (tool) =>
    checkAll(tool.having(keyword), tool, check);

/** Strict targets follow their bases. */
export const everywhere = <Given extends Level | null>(level: Given): Partial<Record<Target, Given>> =>
  Object.fromEntries(TARGETS.flatMap((target) => (target in BASE_TARGETS ? [] : [[target, level]])));

const BASE_TARGETS: Partial<Record<Target, Target>> = {
  "openai-strict": "openai",
  "anthropic-strict": "anthropic",
};

/** A strict target has its base's levels unless it is given its own. */
function pick(levels: Problem["levels"], target: Target): Level | null | undefined {
  const own = levels?.[target];
  return own === undefined ? levels?.[BASE_TARGETS[target] ?? target] : own;
}

export function levelOn(target: Target, rule: RuleFacts, problem?: Problem): Level | undefined {
  const special = pick(problem?.levels, target);
  return (special === undefined ? pick(rule.levels, target) : special) ?? undefined;
}

export function repairOn(target: Target, problem: Problem): Repair | undefined {
  const repair = typeof problem.repair === "function" ? problem.repair() : problem.repair;
  return (repair?.only ?? target) === target ? repair : undefined;
}

/** A tool that says `strict: true` is refused by the strict rules, whichever target was asked for. */
export const targetFor = (target: Target, fn: JsonObject): Target =>
  (fn.strict === true && TARGETS.find((strict) => BASE_TARGETS[strict] === target)) || target;

/** A value or a name, short enough for a message. */
export const show = (value: Json | undefined): string => clip(stringifyJson(value ?? null), 60);
export const showAll = (values: Json[]): string => clip(values.slice(0, 20).map(show).join(", "), 120);

/** What a message calls a schema: by the nearest name above it. */
export function nameOf({ parent, keyword, path }: SchemaNode): string {
  if (!parent) return "the root";
  const last = path.at(-1);
  if (path.length - parent.path.length === 2 && typeof last === "string") return show(last);
  return keyword === "items" ? `an item of ${nameOf(parent)}` : nameOf(parent);
}
