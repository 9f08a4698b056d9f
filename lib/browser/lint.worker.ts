import { expose } from "comlink";
import type { Tool } from "../engine/board/format";
import type { Finding } from "../engine/lint/finding";
import { fixTool } from "../engine/lint/fix-tool";
import { lintTools } from "../engine/lint/lint-tools";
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
function lintEach(
  tools: Job["tools"],
  targets: readonly Target[],
  fixes: boolean,
): ReturnType<typeof lintTools> {
  const together = lintTools(enabledSources(tools), targets, { fixes }).values();
  return tools.map(
    ({ source, enabled }) =>
      (enabled ? together.next().value : lintTools([source], targets, { fixes })[0]) ?? {},
  );
}

/** Counts for every tool, and the findings themselves for the open one: thousands would be slow to pass back. */
function lint({ tools, open, target, viaCompatibility }: Job): { tallies: Tally[]; findings: Finding[] } {
  const softened = (index: number, at: Target, findings: Finding[] = []): Finding[] =>
    viaCompatibility.includes(at) && readDefinition(tools[index]?.source ?? "").ok
      ? findings.map((finding) =>
          finding.severity === "error" ? { ...finding, severity: "warning" } : finding,
        )
      : findings;
  const tallies = lintEach(tools, TARGETS, false).map((byTarget, index) => {
    const entries = TARGETS.map((at) => {
      const severities = softened(index, at, byTarget[at]).map(({ severity }) => severity);
      const count = (wanted: Finding["severity"]): number =>
        severities.filter((severity) => severity === wanted).length;
      return [at, { errors: count("error"), warnings: count("warning") }];
    });
    return Object.fromEntries(entries) as Tally;
  });
  return { tallies, findings: softened(open, target, lintEach(tools, [target], true)[open]?.[target]) };
}

const fixTools = (sources: string[], target: Target): ReturnType<typeof fixTool>[] =>
  sources.map((source) => fixTool(source, target));

const jobs = { ready: (): void => {}, lint, fixTools, modelView };
export type LintJobs = typeof jobs;

expose(jobs);
