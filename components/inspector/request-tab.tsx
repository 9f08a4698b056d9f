import { Pencil } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { ModelTurn } from "@/lib/engine/board/format";
import { serverFingerprint } from "@/lib/engine/endpoint/endpoint";
import { curlCommand } from "@/lib/engine/export/curl";
import { stringifyJson } from "@/lib/engine/json/value";
import { ADAPTERS } from "@/lib/engine/wire/adapters";
import { requestOf } from "@/lib/engine/wire/request";
import { useBoard } from "@/lib/store/board";
import { reachable, useEndpoint, useEndpoints } from "@/lib/store/endpoints";
import { openDialog, useView } from "@/lib/store/view";
import { requestsOf, upcomingRequest } from "@/lib/store/wire";
import { CodeEditor } from "../editor/code-editor";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Diff } from "../ui/diff";
import { Choice } from "../ui/fields";
import { useAsync } from "../ui/use-async";
import { RequestPicker } from "./request-picker";

/** A long request is slow to build, so it waits for a pause in the typing. */
const TYPING_MS = 300;

export default function RequestTab(): ReactNode {
  const board = useBoard((whole) => whole);
  const selected = useEndpoint();
  const endpoints = useEndpoints((state) => state.all);
  const inspected = useView((view) => view.inspected);
  const [mode, setMode] = useState<"whole" | "changes">("whole");
  const turns = requestsOf(board);
  const turn = turns.find(({ id }) => id === inspected);
  const previous = turns[(turn ? turns.indexOf(turn) : turns.length) - 1];

  const build = useCallback(
    (of: ModelTurn | undefined) => (of && requestOf(board, of)) ?? upcomingRequest(board, selected),
    [board, selected],
  );
  const { value: texts } = useAsync(
    useCallback(async () => {
      const pretty = (of: ModelTurn | undefined): string => stringifyJson(build(of).json, 2);
      return { after: pretty(turn), before: mode === "changes" && previous ? pretty(previous) : "" };
    }, [build, turn, previous, mode]),
    turn ? 0 : TYPING_MS,
  );
  const sentTo =
    turn && [selected, ...endpoints].find(({ baseUrl }) => serverFingerprint(baseUrl) === turn.sent?.server);
  const endpoint = { ...(sentTo ?? selected), api: turn?.sent?.api ?? selected.api };

  return (
    <div className="flex h-full flex-col">
      <div className="space-y-2 border-b p-2.5">
        <div className="flex flex-wrap justify-between gap-2">
          <RequestPicker turns={turns} chosen={turn} withNext />
          <Choice
            label="Show"
            labels={{ whole: "Whole", changes: "Changes" }}
            value={mode}
            onChange={setMode}
          />
        </div>
        <p className="px-1 font-mono text-muted text-xs">POST {ADAPTERS[endpoint.api].path}</p>
      </div>
      <div className="min-h-0 flex-1 overflow-hidden">
        {texts && mode === "whole" && (
          <CodeEditor path="request" label="Request body" language="json" value={texts.after} />
        )}
        {texts && mode === "changes" && (
          <section
            aria-label="Changes since the request before"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
            tabIndex={0}
            className="h-full overflow-y-auto"
          >
            {previous ? <Diff {...texts} /> : <p className="p-3.5 text-muted">This is the first request.</p>}
          </section>
        )}
      </div>
      <div className="@container flex gap-2 border-t p-2.5">
        <CopyButton text={() => build(turn).body}>
          <span>
            <span className="@max-[20rem]:sr-only">Copy </span>JSON
          </span>
        </CopyButton>
        <CopyButton text={() => curlCommand(reachable(endpoint), build(turn).body)}>
          <span>
            <span className="@max-[20rem]:sr-only">Copy as </span>curl
          </span>
        </CopyButton>
        <Button icon={Pencil} title="Edit the next request" onClick={() => openDialog({ kind: "request" })}>
          <span>
            Edit<span className="@max-[27rem]:sr-only"> the next request</span>
          </span>
        </Button>
      </div>
    </div>
  );
}
