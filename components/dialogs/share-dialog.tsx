import { Download } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { MAX_LINK_LENGTH, packBoard, SAFE_LINK_LENGTH, withoutConversations } from "@/lib/engine/board/link";
import { isLoopback } from "@/lib/engine/endpoint/endpoint";
import { formatCount } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { downloadBoard } from "@/lib/store/boards";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Check, Field, Input } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Note } from "../ui/note";
import { useAsync } from "../ui/use-async";

export default function ShareDialog(): ReactNode {
  const whole = useBoard((board) => board);
  const [withTurns, setWithTurns] = useState(true);
  const board = useMemo(() => (withTurns ? whole : withoutConversations(whole)), [whole, withTurns]);
  const { value: link = "", isCurrent } = useAsync(
    useCallback(async () => `${location.origin}/#board=${await packBoard(board)}`, [board]),
  );
  const isLong = link.length > SAFE_LINK_LENGTH;
  const isUsable = isCurrent && link.length <= MAX_LINK_LENGTH;
  return (
    <Modal
      title="Share this board"
      footer={
        <>
          <Button look={isLong ? "primary" : "plain"} icon={Download} onClick={() => downloadBoard(board)}>
            Save as a file
          </Button>
          <CopyButton look={isLong ? "plain" : "primary"} disabled={!isUsable} text={() => link}>
            Copy link
          </CopyButton>
        </>
      }
    >
      <Field
        label="Link"
        hint="The board is inside the link, so no server stores it. It holds no key, endpoint or access token."
      >
        {(props) => (
          <Input
            {...props}
            readOnly
            className="font-mono"
            value={isUsable ? link : ""}
            onFocus={(event) => event.target.select()}
          />
        )}
      </Field>
      {whole.turns.length > 0 && (
        <Check
          label="Include its conversations, with every branch"
          checked={withTurns}
          onChange={setWithTurns}
        />
      )}
      {isLong && (
        <Note tone="warn">
          At {formatCount(link.length)} characters, this link is too long for{" "}
          {link.length > MAX_LINK_LENGTH ? "a browser" : "many mail and chat programs"}. Send the file
          instead.
        </Note>
      )}
      {isLoopback(location.hostname) && (
        <Note tone="info">
          This link points at your own machine. It opens only for someone who also runs Callboard at{" "}
          {location.host}; anyone else needs the file.
        </Note>
      )}
    </Modal>
  );
}
