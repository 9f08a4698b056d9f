import { type ReactNode, useCallback } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { TARGET_LABELS } from "@/lib/engine/lint/targets";
import { readDefinition } from "@/lib/engine/tools/definition";
import { useTarget, withLinter } from "@/lib/store/findings";
import { Code } from "../ui/code";
import { Empty, Heading, Note } from "../ui/note";
import { useAsync } from "../ui/use-async";
import { TargetStrip } from "./target-strip";

export default function ModelViewTab({ tool }: { tool: Tool }): ReactNode {
  const target = useTarget();
  const { source } = tool;
  const { value: outcome } = useAsync(
    useCallback(() => withLinter((api) => api.modelView(source, target)), [source, target]),
  );
  const view = outcome?.ok ? outcome.value : undefined;
  return (
    <div className="flex h-full flex-col">
      <section aria-label="What the model sees" className="min-h-0 flex-1 overflow-y-auto">
        {view ? (
          <div className="space-y-3 p-3.5">
            <Heading>What the model sees</Heading>
            <p className="text-muted text-xs">{view.note}</p>
            <Code text={view.text} fold={20_000} className="rounded-md bg-sunken p-2.5" />
            {view.unseen.length === 0 ? (
              <Note tone="good">Every keyword reaches the model.</Note>
            ) : (
              <Note tone="warn">
                <p>These keywords never reach the model:</p>
                <Code text={view.unseen.join("\n")} className="text-xs" />
              </Note>
            )}
          </div>
        ) : (
          outcome && (
            <Empty
              title={
                readDefinition(source).ok
                  ? `Not known for ${TARGET_LABELS[target]}`
                  : "The definition is broken"
              }
            >
              <p>This shows the tool as a target writes it into the prompt, where that is known.</p>
            </Empty>
          )
        )}
      </section>
      <TargetStrip toolId={tool.id} />
    </div>
  );
}
