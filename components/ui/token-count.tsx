import clsx from "clsx";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/lib/engine/words";
import { useTokenCount } from "@/lib/store/sizes";

export const ESTIMATED = "Estimated with the o200k tokenizer";

export function TokenCount({
  text,
  short,
  className,
}: {
  text: string;
  short?: boolean;
  className?: string;
}): ReactNode {
  const count = useTokenCount(text);
  return (
    <span
      className={clsx("shrink-0 whitespace-nowrap text-muted text-xs tabular-nums", className)}
      title={`Tokens. ${ESTIMATED}.`}
    >
      {count !== undefined && `~${short ? `${formatCount(count)}t` : plural(count, "token")}`}
    </span>
  );
}
