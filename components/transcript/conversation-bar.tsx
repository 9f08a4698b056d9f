import { FlaskConical, MessageSquarePlus, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useBoard } from "@/lib/store/board";
import { newConversation, runAgain } from "@/lib/store/conversation";
import { Button } from "../ui/button";
import { onSingleClick } from "../ui/input-events";

export function ConversationBar(): ReactNode {
  const isEmpty = useBoard((board) => board.head === null);
  return (
    <div className="@container flex min-w-0 flex-1 justify-end">
      <Button
        look="quiet"
        icon={FlaskConical}
        title="Save as test"
        disabled={isEmpty}
        onClick={async () => (await import("@/lib/store/tests")).saveAsTest()}
      >
        <span className="@max-[24.5rem]:sr-only">Save as test</span>
      </Button>
      <Button
        look="quiet"
        icon={RotateCcw}
        title="Run again: resend the last message, with the tools as they now are"
        disabled={isEmpty}
        onClick={onSingleClick(runAgain)}
      >
        <span className="@max-[19rem]:sr-only">Run again</span>
      </Button>
      <Button
        look="quiet"
        icon={MessageSquarePlus}
        title="New conversation: this one is kept"
        disabled={isEmpty}
        onClick={newConversation}
      >
        <span className="@max-[19rem]:sr-only">New conversation</span>
      </Button>
    </div>
  );
}
