import { create } from "zustand";
import type { Tally } from "../browser/lint.worker";
import { withLinter } from "../browser/linter";
import { PROVIDERS } from "../engine/endpoint/providers";
import type { Finding } from "../engine/lint/finding";
import type { Target } from "../engine/lint/targets";
import { currentBoard } from "./board";
import { currentEndpoint, useEndpoint } from "./endpoints";
import { follow } from "./follow";
import { openToolOf } from "./tools";
import { useView } from "./view";

export { withLinter };

type Findings = {
  /** By tool id. */
  tallies: Map<string, Tally>;
  /** The open tool's findings, and the text that they were found in. */
  open?: { toolId: string; source: string; findings: Finding[] };
  problem?: string;
};

export const useFindings = create<Findings>(() => ({ tallies: new Map() }));

/** The target that the user chose, else the one for the endpoint. */
export function useTarget(): Target {
  const { provider } = useEndpoint();
  return useView((view) => view.target) ?? PROVIDERS[provider].target ?? "openai";
}

export function startLinting(): void {
  const inputs = () => {
    const { toolId, target } = useView.getState();
    return [currentBoard().tools, toolId, target, currentEndpoint().provider] as const;
  };
  follow(inputs, async () => {
    const [tools, toolId, chosen, provider] = inputs();
    const tool = openToolOf(currentBoard(), toolId);
    const { target = "openai", nativeTargets = [] } = PROVIDERS[provider];
    const linted = await withLinter((api) =>
      api.lint({
        tools: tools.map(({ source, enabled }) => ({ source, enabled })),
        open: tool ? tools.indexOf(tool) : 0,
        target: chosen ?? target,
        viaCompatibility: nativeTargets,
      }),
    );
    if (!linted.ok)
      return useFindings.setState({ problem: `The tools could not be checked: ${linted.error}.` });
    useFindings.setState({
      tallies: new Map(linted.value.tallies.map((tally, index) => [tools[index]?.id ?? "", tally])),
      open: tool && { toolId: tool.id, source: tool.source, findings: linted.value.findings },
      problem: undefined,
    });
  });
}
