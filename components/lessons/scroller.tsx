import type { ReactNode } from "react";

/** The part of the panel that gives way when there is little room. */
export function Scroller({ children }: { children: ReactNode }): ReactNode {
  return (
    <section
      aria-label="Lesson's text"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="min-h-0 space-y-2 overflow-y-auto px-3.5 pb-2.5"
    >
      {children}
    </section>
  );
}
