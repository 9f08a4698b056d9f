import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { UserTurn } from "@/lib/engine/board/format";
import { setDraft, useDraft } from "@/lib/store/board";
import { editMessage } from "@/lib/store/conversation";
import { IconButton } from "../ui/button";
import { Code } from "../ui/code";
import { TokenCount } from "../ui/token-count";
import { InlineEdit } from "./inline-edit";
import { OtherParts } from "./other-parts";
import { TurnFrame } from "./turn-frame";

export function UserTurnView({ turn }: { turn: UserTurn }): ReactNode {
  const edited = useDraft(turn.id);
  return (
    <TurnFrame
      turn={turn}
      speaker={turn.role ? "System" : "You"}
      facts={<OtherParts parts={turn.parts} />}
      actions={
        <IconButton
          icon={Pencil}
          label="Edit this turn"
          onClick={() => setDraft(turn.id, edited ?? turn.text)}
        />
      }
      size={<TokenCount text={turn.text} />}
    >
      {edited === undefined ? (
        <div data-part="messages" className="-mx-2 rounded px-2 text-base [&_pre]:font-sans">
          <Code text={turn.text} fold={3000} />
        </div>
      ) : (
        <InlineEdit
          draftKey={turn.id}
          label="Edited text"
          text={edited}
          onSave={() => editMessage(turn, edited)}
        />
      )}
    </TurnFrame>
  );
}
