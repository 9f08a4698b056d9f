import clsx from "clsx";
import type { ReactNode } from "react";

type Props = { name: string; title?: ReactNode; status: ReactNode; isWaiting?: boolean; children: ReactNode };

export function CallFrame({ name, title, status, isWaiting, children }: Props): ReactNode {
  return (
    <fieldset
      aria-label={`Call to ${name}`}
      className={clsx(
        "min-w-0 overflow-hidden rounded-lg border bg-surface",
        isWaiting && "border-accent/60 shadow-sm",
      )}
    >
      <div className="flex min-h-9 items-center gap-2 border-b px-3">
        {title ?? <span className="truncate font-medium font-mono">{name}</span>}
        <span className="ml-auto flex shrink-0 items-center gap-1.5">{status}</span>
      </div>
      {children}
    </fieldset>
  );
}
