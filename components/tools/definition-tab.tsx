import type { ReactNode } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { useOpenBoard } from "@/lib/store/board";
import { send } from "@/lib/store/conversation";
import { useFindings } from "@/lib/store/findings";
import { changeTool } from "@/lib/store/tools";
import { useView } from "@/lib/store/view";
import { CodeEditor } from "../editor/code-editor";
import { FindingList } from "./finding-list";
import { TargetStrip } from "./target-strip";

export function DefinitionTab({ tool }: { tool: Tool }): ReactNode {
  const boardId = useOpenBoard((open) => open.id);
  const reveal = useView((view) => view.reveal);
  const marks = useFindings(({ open }) =>
    open?.toolId === tool.id && open.source === tool.source ? open.findings : undefined,
  );
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-24 flex-1 overflow-hidden">
        <CodeEditor
          path={`${boardId}/tool/${encodeURIComponent(tool.id)}`}
          label="Tool definition"
          language="json"
          value={tool.source}
          marks={marks}
          reveal={reveal}
          onChange={(source) => changeTool(tool.id, { source })}
          onSubmit={send}
        />
      </div>
      <FindingList tool={tool} />
      <TargetStrip toolId={tool.id} />
    </div>
  );
}
