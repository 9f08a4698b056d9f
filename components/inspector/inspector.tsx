import type { ComponentType, ReactNode } from "react";
import { useIsSettled } from "@/lib/store/stages";
import { type InspectorTab, setView, useView } from "@/lib/store/view";
import { Contained } from "../ui/contained";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";

const LABELS: Record<InspectorTab, string> = {
  tokens: "Tokens",
  request: "Request",
  reply: "Reply",
  settings: "Settings",
};

const TABS: Record<InspectorTab, ComponentType> = {
  tokens: onDemand(() => import("./tokens-tab")),
  request: onDemand(() => import("./request-tab")),
  reply: onDemand(() => import("./reply-tab")),
  settings: onDemand(() => import("./settings-tab")),
};

export function Inspector(): ReactNode {
  const isSettled = useIsSettled();
  const tab = useView((view) => view.inspectorTab);
  const Tab = TABS[tab];
  return (
    <section aria-label="Inspector" className="isolate h-full bg-surface">
      <h2 className="sr-only">Inspector</h2>
      <Tabs
        label="Inspector's views"
        labels={LABELS}
        value={tab}
        onChange={(inspectorTab) => setView({ inspectorTab })}
      >
        <Contained>{isSettled && <Tab />}</Contained>
      </Tabs>
    </section>
  );
}
