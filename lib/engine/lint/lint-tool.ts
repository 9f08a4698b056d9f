import { type Node, parseTree } from "jsonc-parser";
import type { TextFault } from "../json/parse";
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
  type RuleFacts,
  repairOn,
  targetFor,
} from "./rule";
import { complexityOf } from "./rules/anthropic-strict";
import { type Subject, subjectOf } from "./subject";
import { duplicateKeysIn, nodeAt, underline } from "./syntax-tree";
import { TARGET_LABELS, type Target } from "./targets";
import { TOOL_RULES } from "./tool-rules";

/** Of one rule in one tool. More would help nobody, and each costs an underline and a fix. */
const MAX_FINDINGS = 100;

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
export class ToolLinter implements Summary {
  readonly name: string;
  readonly description: string;
  readonly optional: number;
  readonly unions: number;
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
    this.subject = subjectOf(asObject(valueAt(definition.written, path)), duplicateKeysIn(this.tree));
    this.name = definition.name;
    this.description = asText(definition.fn.description).trim();
    const complexity = complexityOf(this.subject);
    this.optional = complexity.optional;
    this.unions = complexity.unions;
  }

  findings(asked: Target, withFixes: boolean): Finding[] {
    const target = targetFor(asked, this.subject.fn);
    const key = withFixes ? `${target} with fixes` : target;
    const findings = this.results.get(key) ?? this.lint(target, withFixes);
    this.results.set(key, findings);
    return findings;
  }

  finding(rule: RuleFacts, problem: Problem, level: Level, target: Target): Finding {
    const path = [...problem.path, ...(problem.at ?? [])];
    return {
      rule: rule.id,
      severity: level === "doubtful" ? "warning" : level,
      message: problem.message + consequence(level, target),
      pointer: toPointer(path),
      ...underline(nodeAt(this.tree, path), problem.onKey),
    };
  }

  private lint(target: Target, withFixes: boolean): Finding[] {
    const findings: Finding[] = [];
    for (const rule of TOOL_RULES) {
      if (!levelOn(target, rule)) continue;
      const all = this.problems.get(rule) ?? rule.check(this.subject);
      this.problems.set(rule, all);
      if (all.length === 0) continue;
      const problems = all.filter((problem) => levelOn(target, rule, problem));
      const isError = (problem: Problem): number => Number(levelOn(target, rule, problem) === "error");
      const shown = problems.sort((a, b) => isError(b) - isError(a)).slice(0, MAX_FINDINGS);
      for (const problem of shown) {
        const finding = this.finding(rule, problem, levelOn(target, rule, problem) as Level, target);
        const repair = withFixes && repairOn(target, problem);
        if (repair) finding.fix = this.fix(problem, repair);
        if (problem === shown[MAX_FINDINGS - 1] && problems.length > MAX_FINDINGS)
          finding.message += ` ${formatCount(problems.length - MAX_FINDINGS)} more like this are not shown.`;
        findings.push(finding);
      }
    }
    return findings.sort((a, b) => a.offset - b.offset);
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
