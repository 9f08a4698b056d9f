import type { ReactNode } from "react";
import { useOpenBoard } from "@/lib/store/board";
import { setView, useView } from "@/lib/store/view";
import { Composer } from "../composer/composer";
import { ConversationBar } from "../transcript/conversation-bar";
import { Transcript } from "../transcript/transcript";
import { Contained } from "../ui/contained";
import { onDemand } from "../ui/on-demand";
import { Tabs } from "../ui/tabs";

const LABELS = { transcript: "Transcript", tests: "Tests" };

const TestsView = onDemand(() => import("../tests/tests-view"));

export function MainPane({ actions }: { actions?: ReactNode }): ReactNode {
  const boardId = useOpenBoard((open) => open.id);
  const view = useView(({ main }) => main);
  return (
    <Tabs
      label="Views"
      labels={LABELS}
      value={view}
      onChange={(main) => setView({ main, testId: undefined })}
      actions={
        <>
          {view === "transcript" && <ConversationBar />}
          {actions}
        </>
      }
    >
      <h2 className="sr-only">{LABELS[view]}</h2>
      {view === "tests" ? (
        <Contained>
          <TestsView key={boardId} />
        </Contained>
      ) : (
        <div className="flex h-full flex-col">
          <Transcript key={boardId} />
          <Composer />
        </div>
      )}
    </Tabs>
  );
}
