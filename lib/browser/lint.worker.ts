import { expose } from "comlink";
import type { Finding } from "../engine/lint/finding";
import { fixTool } from "../engine/lint/fix-tool";
import { lintTools } from "../engine/lint/lint-tools";
import { modelView } from "../engine/lint/model-view";
import { TARGETS, type Target } from "../engine/lint/targets";
import { readDefinition } from "../engine/tools/definition";

export type Tally = Record<Target, { errors: number; warnings: number }>;

/** `viaCompatibility` lists the native targets whose provider is being reached through its OpenAI-compatible endpoint. */
type Job = { sources: string[]; open: number; target: Target; viaCompatibility: Target[] };

/** Counts for every tool, and the findings themselves for the open one: thousands would be slow to pass back. */
function lint({ sources, open, target, viaCompatibility }: Job): { tallies: Tally[]; findings: Finding[] } {
  const softened = (index: number, at: Target, findings: Finding[] = []): Finding[] =>
    viaCompatibility.includes(at) && readDefinition(sources[index] ?? "").ok
      ? findings.map((finding) =>
          finding.severity === "error" ? { ...finding, severity: "warning" } : finding,
        )
      : findings;
  const tallies = lintTools(sources, TARGETS).map((byTarget, index) => {
    const entries = TARGETS.map((at) => {
      const severities = softened(index, at, byTarget[at]).map(({ severity }) => severity);
      const count = (wanted: Finding["severity"]): number =>
        severities.filter((severity) => severity === wanted).length;
      return [at, { errors: count("error"), warnings: count("warning") }];
    });
    return Object.fromEntries(entries) as Tally;
  });
  return {
    tallies,
    findings: softened(open, target, lintTools(sources, [target], { fixes: true })[open]?.[target]),
  };
}

const jobs = { ready: (): void => {}, lint, fixTool, modelView };
export type LintJobs = typeof jobs;

expose(jobs);
