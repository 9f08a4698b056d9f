import clsx from "clsx";
import type { DOMAttributes, ReactNode } from "react";
import { PART_KINDS, type PartKind } from "@/lib/engine/tokens/estimate";
import type { RequestSize } from "@/lib/engine/tokens/ledger";
import { formatCount, formatMarked } from "@/lib/engine/words";
import { setView } from "@/lib/store/view";

export const PARTS: Record<PartKind, { label: string; fill: string }> = {
  tools: { label: "Tools", fill: "bg-tools" },
  system: { label: "System prompt", fill: "bg-system" },
  messages: { label: "Messages", fill: "bg-messages" },
  results: { label: "Results", fill: "bg-results" },
};

export function highlighting(highlight: PartKind): DOMAttributes<HTMLElement> {
  const on = (): void => setView({ highlight });
  const off = (): void => setView({ highlight: undefined });
  return { onMouseEnter: on, onFocus: on, onMouseLeave: off, onBlur: off };
}

const MAX_COLUMNS = 40;
const MAX_LABELLED = 7;
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** One stacked column a request. The last is the next one, which is not sent yet. */
export function TokenChart({ sizes, chosen }: { sizes: RequestSize[]; chosen: RequestSize }): ReactNode {
  const shown = sizes.slice(-MAX_COLUMNS);
  const tallest = Math.max(...shown.map(({ total }) => total));
  const isLabelled = shown.length <= MAX_LABELLED;
  return (
    <div>
      <ol className={clsx("flex", isLabelled ? "gap-1" : "gap-px")}>
        {shown.map((size) => {
          const number = size.number ?? "next";
          const total = formatMarked(size.total, size.estimated);
          const label = `${size.turnId ? `Request ${number}` : "Next request"}: ${total} tokens`;
          return (
            <li key={size.turnId ?? "next"} className="min-w-0 max-w-12 flex-1">
              <button
                type="button"
                aria-label={label}
                aria-pressed={size === chosen}
                title={label}
                className="flex h-40 w-full flex-col justify-end rounded px-px text-muted text-xs tabular-nums hover:bg-ink/4 aria-pressed:bg-ink/5 aria-pressed:text-ink"
                onClick={() => setView({ inspected: size.turnId })}
              >
                {isLabelled && (
                  <span className="self-center">
                    {tallest < 10_000 ? total : `${size.estimated ? "~" : ""}${SHORT.format(size.total)}`}
                  </span>
                )}
                <span
                  className={clsx(
                    "flex flex-col-reverse overflow-hidden rounded-t-xs",
                    isLabelled && "mx-1.5",
                    !size.turnId && "opacity-55",
                  )}
                  style={{ height: `${((isLabelled ? 7.25 : 9.5) * size.total) / tallest}rem` }}
                >
                  {PART_KINDS.map((kind) => (
                    <span
                      key={kind}
                      className={PARTS[kind].fill}
                      style={{ flexGrow: size.parts[kind] }}
                      {...highlighting(kind)}
                    />
                  ))}
                </span>
                {isLabelled && <span className="border-edge border-t">{number}</span>}
              </button>
            </li>
          );
        })}
      </ol>
      {!isLabelled && (
        <p className="flex justify-between border-edge border-t text-muted text-xs tabular-nums">
          <span>request {shown[0]?.number}</span>
          <span>tallest {formatCount(tallest)}</span>
          <span>next</span>
        </p>
      )}
    </div>
  );
}
