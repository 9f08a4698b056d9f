import { asObject, type JsonObject, valueAt } from "../json/value";
import { readDefinition } from "../tools/definition";
import { applyEdits, type Finding } from "./finding";
import { ToolLinter } from "./lint-tool";
import { findingsIn } from "./lint-tools";
import { copy } from "./repairs/objects";
import { rewrite } from "./rewrite";
import { levelOn, type Repair, repairOn, targetFor } from "./rule";
import { type Subject, subjectOf } from "./subject";
import type { Target } from "./targets";
import { RULES_BY_TARGET } from "./tool-rules";

type Change = { title: string; changesMeaning?: string };
export type FixedTool = { source: string; changes: Change[]; remaining: Finding[] };

/** Far more than any schema within the limit of nesting needs. */
const MAX_ROUNDS = 300;

/** The tool with every repair made, and the findings that are left. */
export function fixTool(source: string, target: Target): FixedTool {
  const fixed = repairTool(source, target);
  return { ...fixed, remaining: findingsIn([fixed.source], 0, target) };
}

/** Makes every repair that the target's findings offer, as small edits of the text. */
export function repairTool(source: string, target: Target): Omit<FixedTool, "remaining"> {
  const definition = readDefinition(source);
  if (!definition.ok) return { source, changes: [] };
  const linter = new ToolLinter(source, definition.value);
  const { subject } = linter;
  const fn = copy(subject.fn);
  const changes = new Map<string, Change>();
  // One rule's repairs can uncover an earlier rule's faults, so each round starts from the first rule.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const repairs = nextRepairs(
      subjectOf(fn, round === 0 ? { duplicateKeys: subject.duplicateKeys } : {}),
      targetFor(target, fn),
    );
    if (repairs.size === 0) break;
    for (const { title, changesMeaning } of repairs.keys())
      changes.set(title + changesMeaning, { title, ...(changesMeaning && { changesMeaning }) });
    // Inner schemas first, since an outer repair may copy them.
    for (const [repair, { object }] of [...repairs].sort(([, a], [, b]) => b.depth - a.depth))
      repair.apply(object);
  }
  if (changes.size === 0) return { source, changes: [] };
  const fixed = applyEdits(source, rewrite(source, linter.tree, fn, true));
  // Writing references out can nest a schema past the limit.
  return readDefinition(fixed).ok
    ? { source: fixed, changes: [...changes.values()] }
    : { source, changes: [] };
}

type Site = { object: JsonObject; depth: number };

/** The repairs of the first rule that has any, each with the object that it changes. */
function nextRepairs(tool: Subject, target: Target): Map<Repair, Site> {
  const repairs = new Map<Repair, Site>();
  for (const { rule } of RULES_BY_TARGET.get(target) ?? []) {
    for (const problem of rule.check(tool)) {
      const repair = levelOn(target, rule, problem) && repairOn(target, problem);
      if (repair)
        repairs.set(repair, { object: asObject(valueAt(tool.fn, problem.path)), depth: problem.path.length });
    }
    if (repairs.size > 0) break;
  }
  return repairs;
}
