import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { UserTurn } from "@/lib/engine/board/format";
import { setDraft, useDraft } from "@/lib/store/board";
import { editMessage } from "@/lib/store/conversation";
import { IconButton } from "../ui/button";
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
        <p data-part="messages" className="wrap-anywhere -mx-2 whitespace-pre-wrap rounded px-2 text-base">
          {turn.text}
        </p>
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
