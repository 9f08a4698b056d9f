import type { ReactNode } from "react";
import { type Board, type Caps, USUAL_CAPS } from "@/lib/engine/board/format";
import { conversation } from "@/lib/engine/board/turns";
import type { Imported } from "@/lib/engine/import/import-text";
import { asArray, asObject, stringifyJson } from "@/lib/engine/json/value";
import { toolLabel } from "@/lib/engine/tools/definition";
import { storedJson } from "@/lib/engine/wire/history";
import { clip, formatCount, plural } from "@/lib/engine/words";
import { Code } from "../ui/code";
import { Note } from "../ui/note";
import { SchemaVerdict } from "./schema-verdict";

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
  const capOf = (cap: keyof Caps): number =>
    Math.max(board.caps[cap], ...board.tests.map(({ caps }) => caps?.[cap] ?? 0));
  const raised = (Object.keys(CAP_NAMES) as (keyof Caps)[]).filter((cap) => capOf(cap) > USUAL_CAPS[cap]);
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
      <SchemaVerdict tools={board.tools} />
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
      {editedFields(board).map((fields) => (
        <Note key={fields} tone="warn">
          <p>
            It holds a request that was edited by hand. If you send that, it goes as it stands, with these
            fields:
          </p>
          <Code text={fields} className="text-xs" />
        </Note>
      ))}
      {raised.map((cap) => (
        <Note key={cap} tone="warn">
          It raises the {CAP_NAMES[cap]} from {formatCount(USUAL_CAPS[cap])} to {formatCount(capOf(cap))}.
        </Note>
      ))}
      {handlers > 0 && (
        <Note tone="info">
          It holds {plural(handlers, "handler")}. Handlers run in the sandbox, and only once you send.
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

function editedFields({ turns }: Board): string[] {
  const texts = turns.flatMap((turn) => {
    if (turn.kind !== "raw" || !turn.edited) return [];
    const { messages: _, input: __, tools, ...fields } = asObject(storedJson(turn.body));
    const builtIn = asArray(tools).filter((tool) => asObject(tool).type !== "function");
    return stringifyJson({ ...fields, tools: builtIn.length > 0 ? builtIn : undefined }, 2);
  });
  return [...new Set(texts)];
}
