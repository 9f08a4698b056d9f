import type { ReactNode } from "react";
import { childrenOf } from "@/lib/engine/board/rewind";
import { clip } from "@/lib/engine/words";
import { pathOf, useBoard } from "@/lib/store/board";
import { switchBranch } from "@/lib/store/conversation";
import { ListButton } from "../ui/list-button";
import { Heading } from "../ui/note";

/** The board's conversations, newest first. */
export function ConversationList({ title, onOpen }: { title: string; onOpen?: () => void }): ReactNode {
  const roots = useBoard((board) => childrenOf(board.turns, null));
  const openId = useBoard((board) => pathOf(board)[0]?.id);
  if (roots.length === 0) return null;
  return (
    <section aria-label={title} className="space-y-1">
      <Heading>{title}</Heading>
      <ul className="-mx-2">
        {roots.toReversed().map((turn) => (
          <ListButton
            key={turn.id}
            isCurrent={turn.id === openId}
            at={turn.at}
            onClick={() => {
              switchBranch(turn.id);
              onOpen?.();
            }}
          >
            {turn.kind === "raw" ? "A whole request" : clip(turn.text, 200) || "No text"}
          </ListButton>
        ))}
      </ul>
    </section>
  );
}
