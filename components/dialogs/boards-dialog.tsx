import { Copy, Download, FolderOpen, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { newBoard } from "@/lib/engine/board/format";
import { patchBoard, useBoard, useOpenBoard } from "@/lib/store/board";
import {
  addBoard,
  deleteBoard,
  downloadBoard,
  duplicateBoard,
  refreshBoards,
  starterBoard,
  switchBoard,
  useBoards,
} from "@/lib/store/boards";
import { closeDialog, openDialog } from "@/lib/store/view";
import { ConversationList } from "../transcript/conversation-list";
import { Button } from "../ui/button";
import { Field, Input } from "../ui/fields";
import { onSingleClick } from "../ui/input-events";
import { ListButton } from "../ui/list-button";
import { Modal } from "../ui/modal";
import { Heading } from "../ui/note";

const thenClose = (action: () => Promise<void>) =>
  onSingleClick(() => {
    closeDialog();
    action();
  });

export default function BoardsDialog(): ReactNode {
  const openId = useOpenBoard((open) => open.id);
  const name = useBoard((board) => board.name);
  const entries = useBoards((boards) => boards.entries);
  useEffect(() => void refreshBoards(), []);
  return (
    <Modal
      title="Boards"
      footer={
        <>
          <Button look="quiet" className="mr-auto" onClick={thenClose(() => addBoard(starterBoard()))}>
            New from the starter
          </Button>
          <Button icon={FolderOpen} onClick={() => openDialog({ kind: "import" })}>
            Open a file
          </Button>
          <Button look="primary" icon={Plus} onClick={thenClose(() => addBoard(newBoard()))}>
            New board
          </Button>
        </>
      }
    >
      <Field label="This board's name">
        {(props) => (
          <Input {...props} value={name} onChange={(event) => patchBoard({ name: event.target.value })} />
        )}
      </Field>
      <div className="flex flex-wrap gap-2">
        <Button icon={Download} onClick={() => downloadBoard()}>
          Save as a file
        </Button>
        <Button icon={Copy} onClick={thenClose(duplicateBoard)}>
          Duplicate
        </Button>
        <Button icon={Trash2} onClick={thenClose(deleteBoard)}>
          Delete
        </Button>
      </div>
      <ConversationList title="Its conversations" onOpen={closeDialog} />
      <section aria-label="All boards" className="space-y-1">
        <Heading>All boards in this browser</Heading>
        <ul className="-mx-2">
          {entries.map((entry) => (
            <ListButton
              key={entry.id}
              isCurrent={entry.id === openId}
              at={entry.updatedAt}
              onClick={thenClose(() => switchBoard(entry))}
            >
              {(entry.id === openId ? name : entry.name) || "No name"}
            </ListButton>
          ))}
        </ul>
      </section>
    </Modal>
  );
}
