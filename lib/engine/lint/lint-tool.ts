import { type Node, parseTree } from "jsonc-parser";
import type { TextFault } from "../json/parse";
import { duplicateKeysIn, nodeAt, underline } from "../json/syntax-tree";
import { asObject, asText, toPointer, valueAt } from "../json/value";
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
import { RULES_BY_TARGET } from "./tool-rules";

/** Of one rule in one tool. More would help nobody, and each costs an underline and a fix. */
const MAX_FINDINGS = 100;
/** A fix costs as much as the text of the object that it changes. Past this, a rule offers no new ones. */
const MAX_FIXED_LENGTH = 2 ** 20;

export const UNREADABLE: RuleFacts = { id: "unreadable", levels: everywhere("error") };

export const unreadable = ({ message, offset, length }: TextFault): Finding => ({
  rule: UNREADABLE.id,
  severity: "error",
  message,
  pointer: "",
  offset: Math.max(0, offset),
  length,
});

function consequence(level: Level, target: Target): string {
  const server = TARGET_LABELS[target].split(" ")[0];
  if (level === "error")
    return target === "mcp"
      ? " MCP forbids this, so clients drop the tool."
      : ` ${server} refuses the whole request.`;
  if (level === "doubtful")
    return target === "mcp" ? " An MCP client may refuse the tool." : ` ${server} may refuse the request.`;
  return "";
}

/** One tool's source, with each piece of work on it done at most once. */
export class ToolLinter {
  readonly summary: Summary;
  /** The function object in the text. */
  readonly tree: Node;
  readonly subject: Subject;
  private readonly problems = new Map<RuleFacts, Problem[]>();
  private readonly fixes = new Map<Repair, Fix>();
  private readonly results = new Map<string, Finding[]>();

  constructor(
    readonly source: string,
    definition: Definition,
  ) {
    const path = functionPath(definition);
    this.tree = nodeAt(parseTree(source) as Node, path);
    this.subject = subjectOf(asObject(valueAt(definition.written, path)), {
      duplicateKeys: duplicateKeysIn(this.tree),
      toolType: definition.form === "wrapped" ? definition.written.type : undefined,
    });
    const description = asText(definition.fn.description).trim();
    this.summary = { name: definition.name, description, ...complexityOf(this.subject) };
  }

  findings(asked: Target, withFixes: boolean): Finding[] {
    const target = targetFor(asked, this.subject.fn);
    const key = withFixes ? `${target} with fixes` : target;
    const findings = this.results.get(key) ?? this.lint(target, withFixes);
    this.results.set(key, findings);
    return findings;
  }

  /** For a problem that has a level on the target. */
  finding(rule: RuleFacts, problem: Problem, target: Target): Finding {
    const level = levelOn(target, rule, problem) as Level;
    const path = problem.path.concat(problem.at ?? []);
    const { offset, length } = underline(nodeAt(this.tree, path), problem.onKey);
    return {
      rule: rule.id,
      severity: level === "doubtful" ? "warning" : level,
      message: problem.message + consequence(level, target),
      pointer: toPointer(path),
      offset,
      length,
    };
  }

  private lint(target: Target, withFixes: boolean): Finding[] {
    const findings: Finding[] = [];
    for (const rule of RULES_BY_TARGET.get(target) ?? []) {
      const problems = this.problemsOf(rule);
      if (problems.length > 0) findings.push(...this.report(rule, problems, target, withFixes));
    }
    return findings.sort((a, b) => a.offset - b.offset);
  }

  private problemsOf(rule: Rule): Problem[] {
    const known = this.problems.get(rule);
    if (known) return known;
    const problems = rule.check(this.subject);
    this.problems.set(rule, problems);
    return problems;
  }

  private report(rule: Rule, problems: Problem[], target: Target, withFixes: boolean): Finding[] {
    const errors = problems.filter((problem) => levelOn(target, rule, problem) === "error");
    const others = problems.filter((problem) => (levelOn(target, rule, problem) ?? "error") !== "error");
    const hidden = errors.length + others.length - MAX_FINDINGS;
    const offered = new Set<Repair>();
    let fixedLength = 0;
    return [...errors, ...others].slice(0, MAX_FINDINGS).map((problem, index) => {
      const finding = this.finding(rule, problem, target);
      const repair = withFixes && repairOn(target, problem);
      if (repair && !offered.has(repair) && fixedLength < MAX_FIXED_LENGTH) {
        offered.add(repair);
        fixedLength += nodeAt(this.tree, problem.path).length;
      }
      if (repair && offered.has(repair)) finding.fix = this.fix(problem, repair);
      if (hidden > 0 && index === MAX_FINDINGS - 1)
        finding.message += ` Not shown: ${formatCount(hidden)} more like this.`;
      return finding;
    });
  }

  private fix({ path }: Problem, repair: Repair): Fix {
    const known = this.fixes.get(repair);
    if (known) return known;
    const { title, changesMeaning } = repair;
    const object = copy(asObject(valueAt(this.subject.fn, path)));
    repair.apply(object);
    const edits = rewrite(this.source, nodeAt(this.tree, path), object, repair.dropsShadowedKeys);
    const fix = { title, edits, ...(changesMeaning && { changesMeaning }) };
    this.fixes.set(repair, fix);
    return fix;
  }
}
