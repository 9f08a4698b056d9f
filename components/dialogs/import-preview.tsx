import type { ReactNode } from "react";
import { type Caps, newBoard } from "@/lib/engine/board/format";
import { conversation } from "@/lib/engine/board/turns";
import type { Imported } from "@/lib/engine/import/import-text";
import { toolLabel } from "@/lib/engine/tools/definition";
import { clip, formatCount, plural } from "@/lib/engine/words";
import { Code } from "../ui/code";
import { Note } from "../ui/note";

const MAX_LISTED = 12;
const CAP_NAMES: Record<keyof Caps, string> = {
  rounds: "round cap",
  tokens: "token cap",
  repeats: "cap on repeated calls",
};

/** What Open would do, and whatever in it could cost more than the user expects. */
export function ImportPreview({ imported }: { imported: Imported }): ReactNode {
  const { kind, board, shape, syntax, notes, history, model } = imported;
  const turns = conversation(board).length;
  const handlers = board.tools.filter((tool) => tool.handler.trim()).length;
  const usual = newBoard().caps;
  const raised = (Object.keys(CAP_NAMES) as (keyof Caps)[]).filter((cap) => board.caps[cap] > usual[cap]);
  const counts = [plural(board.tools.length, "tool"), ...(turns > 0 ? [plural(turns, "turn")] : [])].join(
    " and ",
  );
  return (
    <section aria-label="Preview" className="space-y-2">
      <Note tone="good">
        <p>
          <strong className="font-semibold">
            {shape}, as {syntax}.
          </strong>{" "}
          {kind === "tools"
            ? `Open adds ${counts} to this board.`
            : `It opens as a new board, ${clip(board.name, 80)}, with ${counts}.`}
        </p>
        {board.tools.length > 0 && (
          <p className="font-mono text-xs">
            {board.tools
              .slice(0, MAX_LISTED)
              .map(({ source }) => clip(toolLabel(source), 64))
              .join(", ")}
            {board.tools.length > MAX_LISTED && ", …"}
          </p>
        )}
      </Note>
      {history.slice(0, MAX_LISTED).map(({ severity, message, repair }) => (
        <Note key={message} tone={severity === "error" ? "bad" : "warn"}>
          {message} {repair && `Once it is open, you are offered a repair: "${repair}".`}
        </Note>
      ))}
      {board.settings.extra.trim() && (
        <Note tone="warn">
          <p>These extra fields will go with each request:</p>
          <Code text={board.settings.extra} className="text-xs" />
        </Note>
      )}
      {raised.map((cap) => (
        <Note key={cap} tone="warn">
          It raises the {CAP_NAMES[cap]} from {formatCount(usual[cap])} to {formatCount(board.caps[cap])}.
        </Note>
      ))}
      {handlers > 0 && (
        <Note tone="info">
          It holds {plural(handlers, "handler")}. They run in the sandbox, and only once you send.
        </Note>
      )}
      {model && (
        <Note tone="info">
          It names the model {clip(model, 80)}. Your endpoint and model stay as they are.
        </Note>
      )}
      {[...new Set(notes)].slice(0, MAX_LISTED).map((note) => (
        <Note key={note} tone="info">
          {note}
        </Note>
      ))}
    </section>
  );
}
