import { type ReactNode, useCallback, useEffect, useState } from "react";
import { importText } from "@/lib/engine/import/import-text";
import { describeFault, type TextFault } from "@/lib/engine/json/parse";
import { useBoard } from "@/lib/store/board";
import { acceptImport, openFile } from "@/lib/store/importing";
import { roomProblem } from "@/lib/store/tools";
import { closeDialog } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Field } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Note } from "../ui/note";
import { TextArea } from "../ui/text-area";
import { useAsync } from "../ui/use-async";
import type { DialogProps } from "./dialogs";
import { ImportPreview } from "./import-preview";

/** What was pasted outlives the dialog, so that a stray Escape loses nothing. It may hold a key, so it is not stored. */
let pasted = "";

export default function ImportDialog(given: DialogProps<"import">): ReactNode {
  const [input, setInput] = useState<Omit<typeof given, "kind">>(given.origin ? given : { text: pasted });
  useEffect(() => {
    if (given.origin) setInput({ text: given.text, origin: given.origin, problem: given.problem });
  }, [given.origin, given.text, given.problem]);
  const { text = "", origin, problem } = input;
  const read = useAsync(
    useCallback(async () => (text.trim() ? importText(text) : undefined), [text]),
    origin ? 0 : 150,
  );
  const imported = read.value?.ok ? read.value.value : undefined;
  const noRoom = useBoard((board) =>
    imported?.kind === "tools" ? roomProblem(board, imported.board.tools.length) : undefined,
  );
  const isReady = imported !== undefined && read.isCurrent;

  function type(typed: string): void {
    pasted = typed;
    setInput({ text: typed });
  }
  function accept(asNewBoard: boolean): void {
    pasted = "";
    if (imported) acceptImport(imported, asNewBoard);
  }

  return (
    <Modal
      title={given.isLink ? "A shared board" : "Import"}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          {imported?.kind === "tools" && (
            <Button disabled={!isReady} onClick={() => accept(true)}>
              Put in a new board
            </Button>
          )}
          <Button look="primary" disabled={!isReady || noRoom !== undefined} onClick={() => accept(false)}>
            Open
          </Button>
        </>
      }
    >
      {!given.isLink && <Source text={text} origin={origin} onType={type} />}
      <div aria-live="polite" className="space-y-2 empty:hidden">
        {problem && <Note tone="bad">{problem}</Note>}
        {read.isCurrent && read.value?.ok === false && <Unreadable text={text} fault={read.value.error} />}
        {imported && <ImportPreview imported={imported} />}
        {noRoom && <Note tone="bad">{noRoom}</Note>}
      </div>
    </Modal>
  );
}

type SourceProps = { text: string; origin?: string; onType: (text: string) => void };

function Source({ text, origin, onType }: SourceProps): ReactNode {
  return (
    <>
      <Field
        label="Paste tools, a request, a log or a board"
        hint="OpenAI, Anthropic, Gemini or MCP, as JSON, YAML, curl, Python or JavaScript. It is never run."
      >
        {(props) => (
          <TextArea
            {...props}
            code
            className="h-32 field-sizing-fixed! text-xs"
            value={text}
            onChange={onType}
          />
        )}
      </Field>
      <label className="flex flex-wrap items-center gap-2 text-muted text-xs">
        Or choose a file, or drop one anywhere
        <input
          type="file"
          className="w-24 text-transparent file:h-7 file:w-full file:cursor-pointer file:rounded-md file:border file:border-edge file:font-medium file:text-ink file:text-sm"
          onChange={({ target }) => {
            if (target.files?.[0]) openFile(target.files[0]);
            target.value = "";
          }}
        />
        <span className="font-medium text-ink">{origin}</span>
      </label>
    </>
  );
}

function Unreadable({ text, fault }: { text: string; fault: TextFault }): ReactNode {
  const { offset, length, column } = fault;
  const before = text.slice(offset - Math.min(column - 1, 40), offset);
  const [rest = ""] = text.slice(offset, offset + 60).split("\n");
  return (
    <Note tone="bad">
      <p>Cannot read {describeFault(fault)}</p>
      <pre className="whitespace-pre-wrap text-xs">
        {before}
        <mark className="bg-bad/25 text-ink">{rest.slice(0, length || 1)}</mark>
        {rest.slice(length || 1)}
      </pre>
    </Note>
  );
}
