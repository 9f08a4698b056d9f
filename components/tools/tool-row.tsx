import clsx from "clsx";
import { memo, type ReactNode } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { TARGET_LABELS, type Target } from "@/lib/engine/lint/targets";
import { toolText } from "@/lib/engine/tokens/estimate";
import { readDefinition, toolLabel } from "@/lib/engine/tools/definition";
import { useEndpoint } from "@/lib/store/endpoints";
import { useFindings } from "@/lib/store/findings";
import { changeTool } from "@/lib/store/tools";
import { setView } from "@/lib/store/view";
import { Badge, ToneIcon } from "../ui/note";
import { TokenCount } from "../ui/token-count";

export const ROW_HEIGHT = 30;

export const ANSWER_LABELS: Record<Tool["answer"], string> = {
  hand: "By hand",
  fixtures: "Fixtures",
  handler: "Handler",
};

type Props = { tool: Tool; top: number; isOpen: boolean; target: Target };

export const ToolRow = memo(function ToolRow({ tool, top, isOpen, target }: Props): ReactNode {
  const { model } = useEndpoint();
  const definition = readDefinition(tool.source);
  const name = toolLabel(tool.source);
  const tone = useFindings(({ tallies }) => {
    const tally = tallies.get(tool.id)?.[target];
    return tally?.errors ? "bad" : tally?.warnings ? "warn" : undefined;
  });
  return (
    <li
      className={clsx(
        "absolute inset-x-0 flex items-center rounded-md",
        isOpen ? "bg-accent/10" : "hover:bg-ink/4",
      )}
      style={{ top, height: ROW_HEIGHT }}
    >
      <label className="grid h-full w-7.5 shrink-0 cursor-pointer place-items-center">
        <input
          type="checkbox"
          aria-label={`Enable ${name}`}
          checked={tool.enabled}
          onChange={(event) => changeTool(tool.id, { enabled: event.target.checked })}
        />
      </label>
      <button
        type="button"
        aria-current={isOpen}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-md pr-2 text-left"
        onClick={() => setView({ toolId: tool.id, reveal: undefined })}
      >
        <span className={clsx("truncate font-mono", !tool.enabled && "text-muted line-through")}>{name}</span>{" "}
        {tone && (
          <span title={`Findings for ${TARGET_LABELS[target]}`}>
            <ToneIcon tone={tone} />
          </span>
        )}
        {tool.fault && <Badge tone="bad">fault</Badge>}
        <span className="ml-auto shrink-0 text-muted text-xs lowercase">
          {tool.sideEffects ? "asks first" : ANSWER_LABELS[tool.answer]}
        </span>
        <span className="w-11 shrink-0 text-right">
          {definition.ok && <TokenCount short text={toolText(definition.value.fn, model)} />}
        </span>
      </button>
    </li>
  );
});
