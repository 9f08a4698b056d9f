import { Copy, Trash2, WrapText } from "lucide-react";
import type { ReactNode } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { addTool, deleteTool, duplicateTool, formatTool, useOpenTool } from "@/lib/store/tools";
import { openDialog, setView, type ToolTab, useView } from "@/lib/store/view";
import { Button, IconButton } from "../ui/button";
import { Contained } from "../ui/contained";
import { onSingleClick } from "../ui/input-events";
import { Empty } from "../ui/note";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";
import { DefinitionTab } from "./definition-tab";
import { ToolList } from "./tool-list";

const LABELS: Record<ToolTab, string> = {
  definition: "Definition",
  answer: "Answer",
  try: "Try",
  model: "Model sees",
};

const TABS: Record<ToolTab, (props: { tool: Tool }) => ReactNode> = {
  definition: DefinitionTab,
  answer: onDemand(() => import("./answer-tab")),
  try: onDemand(() => import("./try-tab")),
  model: onDemand(() => import("./model-view-tab")),
};

export default function ToolsPane(): ReactNode {
  return (
    <section aria-label="Tools" className="flex h-full flex-col">
      <ToolList />
      <div className="min-h-0 flex-1">
        <OpenTool />
      </div>
    </section>
  );
}

function OpenTool(): ReactNode {
  const tool = useOpenTool();
  const tab = useView((view) => view.toolTab);
  if (!tool) return <NoTools />;
  const Tab = TABS[tab];
  return (
    <Tabs
      label="The open tool"
      labels={LABELS}
      value={tab}
      onChange={(toolTab) => setView({ toolTab })}
      actions={
        <>
          {tab === "definition" && (
            <IconButton icon={WrapText} label="Format" onClick={() => formatTool(tool)} />
          )}
          <IconButton icon={Copy} label="Duplicate tool" onClick={() => duplicateTool(tool)} />
          <IconButton icon={Trash2} label="Delete tool" onClick={onSingleClick(() => deleteTool(tool))} />
        </>
      }
    >
      <Contained>
        <Tab tool={tool} />
      </Contained>
    </Tabs>
  );
}

function NoTools(): ReactNode {
  return (
    <Empty title="No tools yet">
      <p>A tool is a name, a description and a JSON Schema for its arguments.</p>
      <div className="flex gap-2">
        <Button onClick={addTool}>Write one</Button>
        <Button onClick={() => openDialog({ kind: "import" })}>Paste yours</Button>
      </div>
    </Empty>
  );
}
