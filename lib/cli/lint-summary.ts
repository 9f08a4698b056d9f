// The overview that closes `callboard lint`.
import { TOOL_FORMATS } from "../engine/export/tools";
import type { Imported } from "../engine/import/import-text";
import type { Severity } from "../engine/lint/finding";
import { repairOn } from "../engine/lint/rule";
import type { Target } from "../engine/lint/targets";
import { formatCount, plural } from "../engine/words";
import type { Fault } from "./lint-faults";

/** What one rule found, at one severity. */
export type Group = { rule: string; severity: Severity; faults: Set<Fault>; targets: Set<Target> };

const SEVERITIES: Severity[] = ["error", "warning", "advice"];

/** The gravest first, and among those the commonest. */
export function groupByRule(faults: Fault[]): Group[] {
  const byRule = new Map<string, Partial<Record<Severity, Group>>>();
  for (const fault of faults) {
    const { rule } = fault;
    const groups = byRule.get(rule) ?? {};
    byRule.set(rule, groups);
    for (const { severity, targets } of fault.wordings) {
      groups[severity] ??= { rule, severity, faults: new Set(), targets: new Set() };
      groups[severity].faults.add(fault);
      for (const target of targets) groups[severity].targets.add(target);
    }
  }
  return SEVERITIES.flatMap((severity) =>
    [...byRule.values()]
      .flatMap((groups) => groups[severity] ?? [])
      .sort((a, b) => b.faults.size - a.faults.size),
  );
}

export function ruleTable(groups: Group[], targets: Target[]): string {
  const rows = groups.map((group) => {
    const tools = new Set([...group.faults].flatMap(({ inTool }) => inTool?.tool ?? []));
    const on = targets.filter((target) => group.targets.has(target));
    return [
      formatCount(group.faults.size),
      group.severity,
      group.rule,
      tools.size > 0 ? plural(tools.size, "tool") : group.rule === "damaged-lesson" ? "lesson" : "history",
      on.length > 1 && on.length === targets.length ? "all" : on.join(", "),
    ];
  });
  const table = [["Count", "Severity", "Rule", "In", "Targets"], ...rows];
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padStart(width(column)) : cell.padEnd(width(column));
  return table.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function verdicts(requests: Imported[], targets: Target[], faults: Fault[]): string {
  const tools = requests.flatMap(({ board }) => board.tools);
  const enabled = tools.filter((tool) => tool.enabled).length;
  const disabled = tools.length - enabled;
  const width = Math.max(...targets.map((target) => target.length));
  const totals = new Map(targets.map((target) => [target, { error: 0, warning: 0, advice: 0 }]));
  for (const { wordings } of faults) {
    for (const { severity, targets } of wordings) {
      for (const target of targets) (totals.get(target) as Record<Severity, number>)[severity]++;
    }
  }
  const lines = [...totals].map(([target, { error: errors, warning: warnings }]) => {
    const counts = `${plural(errors, "error")}, ${plural(warnings, "warning")}`;
    return `${errors > 0 ? "✗" : "✓"} ${target.padEnd(width)}  ${counts}`;
  });
  const among = requests.length > 1 ? ` in ${plural(requests.length, "request")}` : "";
  const skipped = disabled > 0 ? `, and left out ${plural(disabled, "disabled tool")}` : "";
  return [`Checked ${plural(enabled, "tool")}${among}${skipped}.`, ...lines].join("\n");
}

/** The command that mends the gravest of what has a fix, and prints it in the form that the file had. */
export function fixAdvice(file: string, { kind, shape }: Imported, groups: Group[]): string | undefined {
  for (const { faults, targets } of groups) {
    const target = [...targets].find((candidate) =>
      [...faults].some(({ inTool }) => inTool && repairOn(candidate, inTool.problem)),
    );
    if (!target) continue;
    const own = TOOL_FORMATS.find((format) => shape.toLowerCase().startsWith(format));
    const format = kind === "board" ? "board" : (own ?? "chat");
    const path = /^[\w./:\\-]+$/.test(file) ? file : `"${file}"`;
    return `To print the tools with the fixes for one target:\n  callboard convert ${path} --to ${format} --fix ${target}`;
  }
  return undefined;
}
