import { PanelLeft, PanelRight } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Group, Panel, Separator, useGroupRef, usePanelRef } from "react-resizable-panels";
import { useIsDrawn } from "@/lib/store/stages";
import { keepWidths, keptWidths, type Pane, setView, useView } from "@/lib/store/view";
import { Inspector } from "../inspector/inspector";
import { WithLesson } from "../lessons/with-lesson";
import { IconButton } from "../ui/button";
import { Contained } from "../ui/contained";
import { useMediaQuery } from "../ui/media-query";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";
import { MainPane } from "./main-pane";

const LABELS: Record<Pane, string> = { tools: "Tools", main: "Conversation", inspector: "Inspector" };
const SEPARATOR =
  "w-px bg-line outline-none data-[separator=active]:bg-accent data-[separator=hover]:bg-accent focus-visible:bg-accent focus-visible:ring focus-visible:ring-accent";

const Tools = onDemand(() => import("../tools/tools-pane"));

function ToolsPane(): ReactNode {
  return <div className="isolate h-full bg-surface">{useIsDrawn() && <Tools />}</div>;
}

export function Panes(): ReactNode {
  const isNarrow = useMediaQuery("(max-width: 959px)");
  return (
    <main className="min-h-0 flex-1">
      {isNarrow ? (
        <WithLesson>
          <AsTabs />
        </WithLesson>
      ) : (
        <SideBySide />
      )}
    </main>
  );
}

function AsTabs(): ReactNode {
  const pane = useView((view) => view.pane.name);
  return (
    <Tabs label="Panes" labels={LABELS} value={pane} onChange={(name) => setView({ pane: { name } })}>
      <Contained>
        {pane === "tools" ? <ToolsPane /> : pane === "main" ? <MainPane /> : <Inspector />}
      </Contained>
    </Tabs>
  );
}

function SideBySide(): ReactNode {
  const group = useGroupRef();
  useEffect(() => {
    const widths = keptWidths();
    if (widths) group.current?.setLayout(widths);
  }, [group]);
  const tools = usePanelRef();
  const inspector = usePanelRef();
  useEffect(
    () =>
      useView.subscribe(({ pane }, before) => {
        if (pane !== before.pane && pane.name !== "main") ({ tools, inspector })[pane.name].current?.expand();
      }),
    [tools, inspector],
  );
  const toggle = ({ current: panel }: typeof tools): void =>
    panel?.isCollapsed() ? panel.expand() : panel?.collapse();
  return (
    <Group
      groupRef={group}
      onLayoutChanged={(widths, { isUserInteraction }) => isUserInteraction && keepWidths(widths)}
    >
      <Panel id="tools" panelRef={tools} defaultSize="31%" minSize={335} collapsible>
        <Contained>
          <ToolsPane />
        </Contained>
      </Panel>
      <Separator aria-label="Resize the tools" className={SEPARATOR} />
      <Panel id="main" defaultSize="45%" minSize={340}>
        <Contained>
          <MainPane
            actions={
              <>
                <IconButton icon={PanelLeft} label="Show or hide the tools" onClick={() => toggle(tools)} />
                <IconButton
                  icon={PanelRight}
                  label="Show or hide the inspector"
                  onClick={() => toggle(inspector)}
                />
              </>
            }
          />
        </Contained>
      </Panel>
      <Separator aria-label="Resize the inspector" className={SEPARATOR} />
      <Panel id="inspector" panelRef={inspector} defaultSize="24%" minSize={280} collapsible>
        <Contained>
          <WithLesson>
            <Inspector />
          </WithLesson>
        </Contained>
      </Panel>
    </Group>
  );
}
