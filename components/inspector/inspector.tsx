import { type ComponentType, lazy, type ReactNode } from "react";
import { useIsSettled } from "@/lib/store/start";
import { type InspectorTab, setView, useView } from "@/lib/store/view";
import { Contained } from "../ui/contained";
import { Tabs } from "../ui/tabs";

const LABELS: Record<InspectorTab, string> = {
  tokens: "Tokens",
  request: "Request",
  reply: "Reply",
  settings: "Settings",
};

const TABS: Record<InspectorTab, ComponentType> = {
  tokens: lazy(() => import("./tokens-tab")),
  request: lazy(() => import("./request-tab")),
  reply: lazy(() => import("./reply-tab")),
  settings: lazy(() => import("./settings-tab")),
};

export function Inspector(): ReactNode {
  const isSettled = useIsSettled();
  const tab = useView((view) => view.inspectorTab);
  const Tab = TABS[tab];
  return (
    <section aria-label="Inspector" className="h-full bg-surface">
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
