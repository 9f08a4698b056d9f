// Everything from outside goes through the Import dialog's preview, and changes nothing before it is accepted.
import { takeFromFragment } from "../browser/server";
import { newId } from "../engine/id";
import type { Imported } from "../engine/import/import-text";
import { MAX_BYTES, tooLarge } from "../engine/limits";
import { plural } from "../engine/words";
import { currentBoard, patchBoard } from "./board";
import { addBoard } from "./boards";
import { insertTools } from "./tools";
import { closeDialog, openDialog, setView, toast } from "./view";

export async function openFile(file: File): Promise<void> {
  const show = (fields: { text?: string; problem?: string }): void =>
    openDialog({ kind: "import", origin: file.name, ...fields });
  if (file.size > MAX_BYTES) return show({ problem: tooLarge("This file") });
  try {
    show({ text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) });
  } catch (error) {
    show({
      problem:
        error instanceof TypeError
          ? "This file is not UTF-8 text. Save it as UTF-8."
          : "This cannot be read as a file.",
    });
  }
}

export async function openLink(): Promise<void> {
  const packed = takeFromFragment("board");
  if (packed === undefined) return;
  const text = await (await import("../engine/board/link")).unpackBoard(packed);
  openDialog({
    kind: "import",
    origin: "A shared link",
    isLink: true,
    ...(text.ok ? { text: text.value } : { problem: text.error }),
  });
}

/** Tools alone join the open board. Anything more opens as a new one. */
export async function acceptImport({ kind, board }: Imported, asNewBoard: boolean): Promise<void> {
  closeDialog();
  if (kind !== "tools" || asNewBoard) {
    await addBoard(board);
    return setView({ pane: { name: "main" }, main: "transcript" });
  }
  const added = board.tools.map((tool) => ({ ...tool, id: newId() }));
  const ids = new Set(added.map(({ id }) => id));
  insertTools(added);
  toast(`Added ${plural(added.length, "tool")}.`, () =>
    patchBoard({ tools: currentBoard().tools.filter(({ id }) => !ids.has(id)) }),
  );
}
