import type { MouseEventHandler, ReactNode } from "react";

type Props = { isCurrent: boolean; at?: number; onClick: MouseEventHandler; children: ReactNode };

const WHEN: Intl.DateTimeFormatOptions = {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
};

/** One of a list of things to open. */
export function ListButton({ isCurrent, at, onClick, children }: Props): ReactNode {
  return (
    <li>
      <button
        type="button"
        aria-current={isCurrent}
        className="flex min-h-8 w-full items-center gap-3 rounded-md px-2 text-left hover:bg-ink/4 aria-[current=true]:bg-accent/10"
        onClick={onClick}
      >
        <span className="min-w-0 flex-1 truncate">{children}</span>
        {at !== undefined && (
          <span className="shrink-0 text-muted text-xs tabular-nums">
            {new Date(at).toLocaleString(undefined, WHEN)}
          </span>
        )}
      </button>
    </li>
  );
}
