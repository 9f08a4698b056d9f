import { type ReactNode, useMemo } from "react";
import type { RawTurn } from "@/lib/engine/board/format";
import { checkHistory } from "@/lib/engine/history/check-history";
import { asArray, asObject, asText, type JsonObject, stringifyJson } from "@/lib/engine/json/value";
import { contentText } from "@/lib/engine/tokens/estimate";
import { ADAPTERS } from "@/lib/engine/wire/adapters";
import { storedJson } from "@/lib/engine/wire/history";
import { clip, plural } from "@/lib/engine/words";
import { rawInEffect, useBoard } from "@/lib/store/board";
import { openDialog } from "@/lib/store/view";
import { LinkButton } from "../ui/button";
import { Code } from "../ui/code";
import { Note } from "../ui/note";
import { TurnFrame } from "./turn-frame";

const MAX_LISTED = 12;

export default function RawTurnView({ turn }: { turn: RawTurn }): ReactNode {
  const body = useMemo(() => asObject(storedJson(turn.body)), [turn.body]);
  const findings = useMemo(() => checkHistory(body).slice(0, MAX_LISTED), [body]);
  const isInEffect = useBoard(rawInEffect) === turn;
  const messages = asArray(body.messages ?? body.input).map(asObject);
  const first = Math.max(0, messages.length - MAX_LISTED);
  return (
    <TurnFrame
      turn={turn}
      speaker={turn.edited ? "Edited request" : "Imported request"}
      facts={
        <span className="text-muted text-xs">
          {isInEffect ? "stands for the history up to here" : "replaced by a later one"}
        </span>
      }
    >
      <div data-part="messages" className="space-y-1 rounded-lg border bg-surface p-2.5 text-xs">
        {first > 0 && <p className="text-muted">After {plural(first, "earlier message")}:</p>}
        <ol start={first} className="list-decimal pl-7 marker:text-muted">
          {messages.slice(first).map((message, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a request's messages never move
            <li key={index}>
              <p className="truncate">
                <span className="font-medium">{asText(message.role ?? message.type)}</span> {gist(message)}
              </p>
            </li>
          ))}
        </ol>
        <details>
          <summary className="w-fit rounded text-muted">
            The whole request, in {ADAPTERS[turn.api].label} form
          </summary>
          <Code text={turn.body} fold={4000} />
        </details>
      </div>
      {isInEffect &&
        findings.map(({ severity, message }) => (
          <Note key={message} tone={severity === "error" ? "bad" : "warn"}>
            <p>
              {message}{" "}
              <LinkButton onClick={() => openDialog({ kind: "request", api: turn.api })}>
                Repair it
              </LinkButton>
            </p>
          </Note>
        ))}
    </TurnFrame>
  );
}

function gist(message: JsonObject): string {
  const calls = asArray(message.tool_calls).map(asObject);
  const ids = [message.tool_call_id, message.call_id].map(asText);
  const called = calls.map(({ id, function: fn }) => `${asText(id)} ${asText(asObject(fn).name)}`);
  const content = message.content ?? message.output ?? "";
  const text = contentText(content) || (content === "" ? "" : stringifyJson(content));
  return clip([...ids, asText(message.name), ...called, text].filter(Boolean).join(" · "), 200);
}
