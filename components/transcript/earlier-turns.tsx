import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type RefObject, useCallback, useEffect, useState } from "react";
import type { Turn } from "@/lib/engine/board/format";
import TurnView from "./turn-view";

type Props = { path: Turn[]; count: number; scroller: RefObject<HTMLElement | null> };

export default function EarlierTurns({ path, count, scroller }: Props): ReactNode {
  // The list starts at the end, once the transcript is there, so that the first turns are never drawn in passing.
  const [isPlaced, setPlaced] = useState(false);
  useEffect(() => {
    const frame = requestAnimationFrame(() => setPlaced(true));
    return () => cancelAnimationFrame(frame);
  }, []);
  const list = useVirtualizer({
    count,
    getScrollElement: () => (isPlaced ? scroller.current : null),
    initialOffset: () => scroller.current?.scrollTop ?? 0,
    getItemKey: useCallback((index: number) => path[index]?.id ?? index, [path]),
    estimateSize: (index) => (path[index]?.kind === "user" ? 70 : 180),
    overscan: 2,
  });
  return (
    <div className="relative" style={{ height: list.getTotalSize() }}>
      {list.getVirtualItems().map(({ key, index, start }) => (
        <div
          key={key}
          ref={list.measureElement}
          data-index={index}
          className="absolute inset-x-0"
          style={{ top: start }}
        >
          <TurnView turn={path[index] as Turn} />
        </div>
      ))}
    </div>
  );
}
