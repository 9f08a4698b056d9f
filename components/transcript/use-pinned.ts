import { type RefObject, useEffect, useRef, useState } from "react";

const NEAR_END = 24;

type Pinned = {
  scroller: RefObject<HTMLElement | null>;
  content: RefObject<HTMLDivElement | null>;
  isAway: boolean;
  pin: () => void;
};

/** Keeps a scroller at its end as it grows, until the user scrolls up. A new `subject` returns to the end. */
export function usePinned(subject: unknown): Pinned {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const isPinned = useRef(true);
  const lastTop = useRef(0);
  const [isAway, setAway] = useState(false);

  function pin(): void {
    isPinned.current = true;
    setAway(false);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    // The end may now be higher than it was, which is no scroll by the user.
    lastTop.current = scroller.current?.scrollTop ?? 0;
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new subject moves the reader
  useEffect(pin, [subject]);

  useEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    const onScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = box;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END) isPinned.current = true;
      else if (scrollTop < lastTop.current) isPinned.current = false;
      lastTop.current = scrollTop;
      setAway(!isPinned.current);
    };
    const growth = new ResizeObserver(() => {
      // A scroll by the user may not have been reported yet.
      if (box.scrollTop < lastTop.current) onScroll();
      if (isPinned.current) box.scrollTop = box.scrollHeight;
      lastTop.current = box.scrollTop;
    });
    growth.observe(content.current);
    growth.observe(box);
    box.addEventListener("scroll", onScroll, { passive: true });
    return () => {
      growth.disconnect();
      box.removeEventListener("scroll", onScroll);
    };
  }, []);

  return { scroller, content, isAway, pin };
}
