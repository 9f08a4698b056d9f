import type { Imported } from "../engine/import/import-text";
import type { Span } from "../engine/import/literal";
import type { JsonPath } from "../engine/json/value";
import type { Severity } from "../engine/lint/finding";
import { lintTools } from "../engine/lint/lint-tools";
import type { Problem } from "../engine/lint/rule";
import type { Target } from "../engine/lint/targets";
import { toolLabel } from "../engine/tools/definition";
import { damageIn } from "./board-damage";

/** What some targets say of a fault, in the same words. */
export type Wording = { severity: Severity; message: string; targets: Target[] };

/** One thing wrong at one place in a file. */
export type Fault = {
  rule: string;
  wordings: Wording[];
  locate: () => Span;
  /** Absent from a fault in the history or a lesson, which holds on every target. */
  inTool?: { tool: { name: string }; path: JsonPath; problem: Problem };
};

export function toolFaults({ board, locate }: Imported, targets: Target[]): Fault[] {
  const enabled = [...board.tools.entries()].filter(([, tool]) => tool.enabled);
  const sources = enabled.map(([, tool]) => tool.source);
  const results = lintTools(sources, targets);
  return enabled.flatMap(([index, { source }], position) => {
    const tool = { name: toolLabel(source) };
    const faults = new Map<Problem, Fault>();
    for (const target of targets) {
      for (const { rule, severity, message, path, problem } of results[position]?.[target] ?? []) {
        let fault = faults.get(problem);
        if (!fault) {
          fault = { rule, wordings: [], locate: () => locate(index, path), inTool: { tool, path, problem } };
          faults.set(problem, fault);
        }
        const same = fault.wordings.find((said) => said.severity === severity && said.message === message);
        if (same) same.targets.push(target);
        else fault.wordings.push({ severity, message, targets: [target] });
      }
    }
    return [...faults.values()];
  });
}

export function otherFaults(imported: Imported, targets: Target[]): Fault[] {
  const { board, history, locateMessage, locateField } = imported;
  const faults = history.map(
    ({ rule, severity, message, path }): Fault => ({
      rule,
      wordings: [{ severity, message, targets }],
      locate: () => locateMessage(Number(path[1])),
    }),
  );
  if (!locateField) return faults;
  const damage = damageIn(board).map(
    ({ rule, message, path }): Fault => ({
      rule,
      wordings: [{ severity: "error", message, targets }],
      locate: () => locateField(path),
    }),
  );
  return [...faults, ...damage];
}
