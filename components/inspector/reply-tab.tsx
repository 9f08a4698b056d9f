import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useCallback, useRef } from "react";
import type { RawEvent } from "@/lib/engine/wire/exchange";
import { formatCount, plural } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { useView } from "@/lib/store/view";
import { KEPT_REPLIES, readEvents, requestsOf } from "@/lib/store/wire";
import { Code } from "../ui/code";
import { CopyButton } from "../ui/copy-button";
import { Empty } from "../ui/note";
import { useAsync } from "../ui/use-async";
import { RequestPicker } from "./request-picker";

export default function ReplyTab(): ReactNode {
  const turns = useBoard(requestsOf);
  const inspected = useView((view) => view.inspected);
  const turn = turns.find(({ id }) => id === inspected) ?? turns.at(-1);
  const { value: events } = useAsync(
    useCallback(async () => (turn && (await readEvents(turn).catch(() => []))) || [], [turn]),
  );
  if (!turn) {
    return (
      <Empty title="No reply yet">
        <p>Each event that the server sends will be here, with its time.</p>
      </Empty>
    );
  }
  return (
    <div className="flex h-full flex-col">
      <div className="flex flex-wrap items-center gap-2 border-b p-2.5">
        <RequestPicker turns={turns} chosen={turn} />
        <span className="mr-auto text-muted text-xs">{events && plural(events.length, "event")}</span>
        <CopyButton disabled={!events?.length} text={() => events?.map(({ data }) => data).join("\n") ?? ""}>
          Copy
        </CopyButton>
      </div>
      {events?.length === 0 ? (
        <Empty title="No events">
          <p>
            They show once a reply has ended. This browser keeps those of its last {KEPT_REPLIES} replies;
            files and links hold none.
          </p>
        </Empty>
      ) : (
        events && <EventList key={turn.id} events={events} />
      )}
    </div>
  );
}

function EventList({ events }: { events: RawEvent[] }): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: events.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 130,
    overscan: 4,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={scroller} aria-label="Raw events" tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      <ol className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            ref={list.measureElement}
            data-index={index}
            className="absolute inset-x-0 border-b px-3.5 py-1.5 text-xs"
            style={{ top: start }}
          >
            <EventView event={events[index] as RawEvent} before={events[index - 1]?.data} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Every chunk of a stream starts with the same fields. They are folded, so that what is new stands out. */
function EventView({ event: { ms, data }, before = "" }: { event: RawEvent; before?: string }): ReactNode {
  const [envelope = ""] = /^\{("\w+": ?("[^"]*"|\w+), ?){3,}/.exec(data) ?? [];
  const repeated = before.startsWith(envelope) ? envelope : "";
  return (
    <>
      <p className="flex gap-2 text-muted">
        <span className="shrink-0 font-medium tabular-nums">{formatCount(ms)} ms</span>
        <code className="truncate" title={repeated}>
          {repeated}
        </code>
      </p>
      <Code text={data.slice(repeated.length)} />
    </>
  );
}
