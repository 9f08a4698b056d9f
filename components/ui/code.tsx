import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { formatCount } from "@/lib/engine/words";
import { LinkButton } from "./button";

const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*"\s*:?|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b)/;
const MAX_COLOURED = 10_000;
/** Laying out megabytes at once would freeze the page. */
const STEP = 200_000;

function coloured(text: string): ReactNode {
  if (text.length > MAX_COLOURED || !/^\s*([[{"]|-?[\d.]+$|(true|false|null)$)/.test(text)) return text;
  return text.split(JSON_TOKEN).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const colour = piece.endsWith(":")
      ? "text-code-key"
      : piece.startsWith('"')
        ? "text-code-string"
        : "text-code-literal";
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces are redrawn together
      <span key={index} className={colour}>
        {piece}
      </span>
    );
  });
}

/** Exact text, coloured if it is JSON. Long text is folded. */
export function Code({
  text,
  fold = 1200,
  className,
}: {
  text: string;
  fold?: number;
  className?: string;
}): ReactNode {
  const [unfolded, setUnfolded] = useState(0);
  const isLong = text.length > 1.25 * fold;
  const length = isLong ? unfolded || fold : text.length;
  const shown = length < text.length ? `${text.slice(0, length)}…` : text;
  const content = useMemo(() => coloured(shown), [shown]);
  const total = formatCount(text.length);
  return (
    <div className={clsx("min-w-0", className)}>
      <pre className="wrap-anywhere whitespace-pre-wrap">{content}</pre>
      {isLong && (
        <LinkButton className="text-xs" onClick={() => setUnfolded(length < text.length ? length + STEP : 0)}>
          {length >= text.length
            ? "Show less"
            : length + STEP >= text.length
              ? `Show all ${total} characters`
              : `Show more of ${total} characters`}
        </LinkButton>
      )}
    </div>
  );
}
