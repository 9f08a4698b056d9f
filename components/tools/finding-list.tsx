import { Wand2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { faultAt } from "@/lib/engine/json/parse";
import { applyEdits, type Finding } from "@/lib/engine/lint/finding";
import { TARGET_LABELS } from "@/lib/engine/lint/targets";
import { plural } from "@/lib/engine/words";
import { useFindings, useTarget } from "@/lib/store/findings";
import { changeTool } from "@/lib/store/tools";
import { openDialog, showTool } from "@/lib/store/view";
import { Button, LinkButton } from "../ui/button";
import { Note, type Tone, ToneIcon } from "../ui/note";

export const TONE_OF: Record<Finding["severity"], Tone> = { error: "bad", warning: "warn", advice: "info" };
const MAX_LISTED = 100;

export function FindingList({ tool }: { tool: Tool }): ReactNode {
  const target = useTarget();
  const problem = useFindings((state) => state.problem);
  const open = useFindings((state) => state.open);
  if (problem) return <Note tone="warn">{problem}</Note>;
  if (open?.toolId !== tool.id || open.findings.length === 0) return null;
  const { findings, source } = open;
  return (
    <section aria-label="Findings" className="flex max-h-[40%] shrink-0 flex-col border-t">
      <div className="flex h-9 shrink-0 items-center justify-between gap-2 pr-2 pl-3.5">
        <h3 className="truncate font-medium text-xs">
          {plural(findings.length, "finding")} for {TARGET_LABELS[target]}
        </h3>
        {findings.some(({ severity, fix }) => severity !== "advice" && fix) && (
          <Button
            icon={Wand2}
            className="h-6! text-xs"
            onClick={() => openDialog({ kind: "fix", tools: [tool] })}
          >
            Fix for this target
          </Button>
        )}
      </div>
      <ul className="space-y-1.5 overflow-y-auto px-3.5 pb-2 text-xs">
        {findings.slice(0, MAX_LISTED).map(({ rule, severity, message, offset, fix }) => (
          <li key={`${rule} ${offset} ${message}`} className="flex gap-2">
            <ToneIcon tone={TONE_OF[severity]} className="mt-0.5" />
            <p className="wrap-anywhere">
              <LinkButton
                className="text-muted! tabular-nums"
                onClick={() => showTool(tool.id, "definition", offset)}
              >
                Line {faultAt(source, offset, 0, "").line}
              </LinkButton>{" "}
              {message}{" "}
              {fix && (
                <LinkButton
                  title={fix.changesMeaning}
                  disabled={source !== tool.source}
                  onClick={() => changeTool(tool.id, { source: applyEdits(source, fix.edits) })}
                >
                  {fix.title}
                </LinkButton>
              )}
            </p>
          </li>
        ))}
        {findings.length > MAX_LISTED && (
          <li className="text-muted">and {findings.length - MAX_LISTED} more</li>
        )}
      </ul>
    </section>
  );
}
