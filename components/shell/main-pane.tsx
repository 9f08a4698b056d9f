import type { ReactNode } from "react";
import { useOpenBoard } from "@/lib/store/board";
import { Composer } from "../composer/composer";
import { ConversationBar } from "../transcript/conversation-bar";
import { Transcript } from "../transcript/transcript";
import { Tabs } from "../ui/tabs";

export function MainPane({ actions }: { actions?: ReactNode }): ReactNode {
  const boardId = useOpenBoard((open) => open.id);
  return (
    <Tabs
      label="Views"
      labels={{ transcript: "Transcript" }}
      value="transcript"
      onChange={() => {}}
      actions={
        <>
          <ConversationBar />
          {actions}
        </>
      }
    >
      <div className="flex h-full flex-col">
        <Transcript key={boardId} />
        <Composer />
      </div>
    </Tabs>
  );
}
