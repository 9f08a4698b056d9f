import { expose } from "comlink";
import type { Tool } from "../engine/board/format";
import type { Finding, Severity } from "../engine/lint/finding";
import { fixTool } from "../engine/lint/fix-tool";
import { findingsIn, lintTools, type ToolRemarks } from "../engine/lint/lint-tools";
import { modelView } from "../engine/lint/model-view";
import { TARGETS, type Target } from "../engine/lint/targets";
import { enabledSources, readDefinition } from "../engine/tools/definition";

export type Tally = Record<Target, { errors: number; warnings: number }>;

/** `viaCompatibility` lists the native targets whose provider is reached through its OpenAI-compatible endpoint. */
type Job = {
  tools: Pick<Tool, "source" | "enabled">[];
  open: number;
  target: Target;
  viaCompatibility: Target[];
};

/** The enabled tools are judged as one request, and each of the others as if it were sent alone. */
function remarksOfEach(tools: Job["tools"]): ToolRemarks[] {
  const together = lintTools(enabledSources(tools), TARGETS).values();
  return tools.map(
    ({ source, enabled }) => (enabled ? together.next().value : lintTools([source], TARGETS)[0]) ?? {},
  );
}

function findingsOfOpen({ tools, open, target }: Job): Finding[] {
  const tool = tools[open];
  if (!tool) return [];
  return tool.enabled
    ? findingsIn(enabledSources(tools), enabledSources(tools.slice(0, open)).length, target)
    : findingsIn([tool.source], 0, target);
}

/** Counts for every tool, and the findings themselves for the open one: thousands would be slow to pass back. */
function lint(job: Job): { tallies: Tally[]; findings: Finding[] } {
  const { tools, open, target, viaCompatibility } = job;
  const softened = (index: number, at: Target, severity: Severity): Severity =>
    severity === "error" && viaCompatibility.includes(at) && readDefinition(tools[index]?.source ?? "").ok
      ? "warning"
      : severity;
  const tallies = remarksOfEach(tools).map((byTarget, index) => {
    const entries = TARGETS.map((at) => {
      const severities = (byTarget[at] ?? []).map(({ severity }) => softened(index, at, severity));
      const count = (wanted: Severity): number => severities.filter((severity) => severity === wanted).length;
      return [at, { errors: count("error"), warnings: count("warning") }];
    });
    return Object.fromEntries(entries) as Tally;
  });
  const findings = findingsOfOpen(job).map((finding) => ({
    ...finding,
    severity: softened(open, target, finding.severity),
  }));
  return { tallies, findings };
}

const fixTools = (sources: string[], target: Target): ReturnType<typeof fixTool>[] =>
  sources.map((source) => fixTool(source, target));

const jobs = { ready: (): void => {}, lint, fixTools, modelView };
export type LintJobs = typeof jobs;

expose(jobs);
