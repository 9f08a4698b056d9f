import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type RefObject, useCallback, useEffect, useState } from "react";
import type { Turn } from "@/lib/engine/board/format";
import TurnView from "./turn-view";

type Props = { path: Turn[]; count: number; scroller: RefObject<HTMLElement | null> };

const THE_END = 2 ** 24;

export default function EarlierTurns({ path, count, scroller }: Props): ReactNode {
  // A parent's ref is not yet set when its child first renders.
  const [element, setElement] = useState<HTMLElement | null>(null);
  useEffect(() => setElement(scroller.current), [scroller]);
  const list = useVirtualizer({
    count,
    getScrollElement: () => element,
    initialOffset: THE_END,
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
