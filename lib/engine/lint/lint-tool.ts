import { type Node, parseTree } from "jsonc-parser";
import type { TextFault } from "../json/parse";
import { repeatsKeys } from "../json/scan";
import { duplicateKeysIn, nodeAt, underline } from "../json/syntax-tree";
import { asObject, asText, type JsonPath, toPointer, valueAt } from "../json/value";
import { type Definition, functionPath } from "../tools/definition";
import { formatCount } from "../words";
import type { Summary } from "./board-rules";
import type { Finding, Fix } from "./finding";
import { copy } from "./repairs/objects";
import { rewrite } from "./rewrite";
import {
  everywhere,
  type Level,
  levelOn,
  type Problem,
  type Repair,
  type Rule,
  type RuleFacts,
  repairOn,
  targetFor,
} from "./rule";
import { complexityOf } from "./rules/anthropic-strict";
import { type Subject, subjectOf } from "./subject";
import { TARGET_LABELS, type Target } from "./targets";
import { RULES_BY_TARGET, TOOL_RULES } from "./tool-rules";

/** Of one rule in one tool. More would help nobody, and each costs an underline and a fix. */
const MAX_FINDINGS = 100;
/** A fix costs as much as the text of the object that it changes. Past this, a rule offers no new ones. */
const MAX_FIXED_LENGTH = 2 ** 20;

export const UNREADABLE: RuleFacts = { id: "unreadable", levels: everywhere("error") };

/** A tool that cannot be read has just that one finding. */
export function unreadable({ message, offset, length }: TextFault): Pick<ToolLinter, "remarks" | "findings"> {
  const said = { rule: UNREADABLE.id, severity: "error", message } as const;
  const remarks = [{ ...said, path: [], problem: { path: [], message } }];
  return {
    remarks: () => remarks,
    findings: () => [{ ...said, pointer: "", offset: Math.max(0, offset), length }],
  };
}

function consequence(level: Level, target: Target): string {
  if (level !== "error" && level !== "doubtful") return "";
  if (target === "mcp")
    return level === "error"
      ? " MCP forbids this, so clients drop the tool."
      : " An MCP client may refuse the tool.";
  const server = TARGET_LABELS[target].split(" ")[0];
  return level === "error" ? ` ${server} refuses the whole request.` : ` ${server} may refuse the request.`;
}

/** What a rule says of a tool on one target. Enough to count or to list, and far cheaper than a finding. */
export type Remark = Pick<Finding, "rule" | "severity" | "message"> & {
  /** From the function object. */
  path: JsonPath;
  /** The same object on every target. */
  problem: Problem;
};

/** For a problem that has a level on the target. */
export function judge(rule: RuleFacts, problem: Problem, target: Target): Remark {
  const level = levelOn(target, rule, problem) as Level;
  return {
    rule: rule.id,
    severity: level === "doubtful" ? "warning" : level,
    message: problem.message + consequence(level, target),
    path: problem.at ? problem.path.concat(problem.at) : problem.path,
    problem,
  };
}

function remarksOf(rule: Rule, problems: Problem[], target: Target): Remark[] {
  const remarks: Remark[] = [];
  for (const problem of problems)
    if (levelOn(target, rule, problem)) remarks.push(judge(rule, problem, target));
  if (remarks.length <= MAX_FINDINGS) return remarks;
  const errorsFirst = remarks.toSorted(
    (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
  );
  const last = errorsFirst[MAX_FINDINGS - 1] as Remark;
  last.message += ` Not shown: ${formatCount(remarks.length - MAX_FINDINGS)} more like this.`;
  return errorsFirst.slice(0, MAX_FINDINGS);
}

/** One tool's source, with each piece of work on it done at most once, and only when it is asked for. */
export class ToolLinter {
  readonly summary: Summary;
  readonly subject: Subject;
  private parsed?: Node;
  private readonly problems: Problem[][] = Array(TOOL_RULES.length);
  private readonly results = new Map<Target, Remark[]>();

  constructor(
    readonly source: string,
    private readonly definition: Definition,
  ) {
    const { written, form, fn, name } = definition;
    this.subject = subjectOf(asObject(valueAt(written, functionPath(definition))), {
      duplicateKeys: repeatsKeys(source, written) ? duplicateKeysIn(this.tree) : [],
      toolType: form === "wrapped" ? written.type : undefined,
    });
    this.summary = { name, description: asText(fn.description).trim(), ...complexityOf(this.subject) };
  }

  /** The function object in the text. */
  get tree(): Node {
    this.parsed ??= nodeAt(parseTree(this.source) as Node, functionPath(this.definition));
    return this.parsed;
  }

  remarks(asked: Target): Remark[] {
    const target = targetFor(asked, this.subject.fn);
    const remarks = this.results.get(target) ?? this.lint(target);
    this.results.set(target, remarks);
    return remarks;
  }

  /** The remarks with their underlines and their fixes, in the order of the text. */
  findings(remarks: Remark[], asked: Target): Finding[] {
    const target = targetFor(asked, this.subject.fn);
    const fixes = new Map<Repair, Fix>();
    const fixedLengths = new Map<string, number>();
    const findings = remarks.map(({ problem, path, ...remark }): Finding => {
      const repair = repairOn(target, problem);
      const fixedLength = fixedLengths.get(remark.rule) ?? 0;
      if (repair && !fixes.has(repair) && fixedLength < MAX_FIXED_LENGTH) {
        fixes.set(repair, this.fix(problem, repair));
        fixedLengths.set(remark.rule, fixedLength + nodeAt(this.tree, problem.path).length);
      }
      const fix = repair && fixes.get(repair);
      const place = underline(nodeAt(this.tree, path), problem.onKey);
      return { ...remark, pointer: toPointer(path), ...place, ...(fix && { fix }) };
    });
    return findings.sort((a, b) => a.offset - b.offset);
  }

  private lint(target: Target): Remark[] {
    const remarks: Remark[] = [];
    for (const { rule, index } of RULES_BY_TARGET.get(target) ?? []) {
      this.problems[index] ??= rule.check(this.subject);
      const problems = this.problems[index];
      if (problems.length > 0) remarks.push(...remarksOf(rule, problems, target));
    }
    return remarks;
  }

  private fix({ path }: Problem, repair: Repair): Fix {
    const { title, changesMeaning } = repair;
    const object = copy(asObject(valueAt(this.subject.fn, path)));
    repair.apply(object);
    const edits = rewrite(this.source, nodeAt(this.tree, path), object, repair.dropsShadowedKeys);
    return { title, edits, ...(changesMeaning && { changesMeaning }) };
  }
}
