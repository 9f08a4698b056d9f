import clsx from "clsx";
import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";
import { clip, plural } from "@/lib/engine/words";

const MAX_LINES = 1000;
const DIFF_MS = 500;

export function Diff({ before, after }: { before: string; after: string }): ReactNode {
  const lines = useMemo(() => {
    const patch = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", {
      context: 3,
      timeout: DIFF_MS,
    });
    return patch?.hunks.flatMap((hunk) => [...(hunk.oldStart > 1 ? [" ⋯"] : []), ...hunk.lines]);
  }, [before, after]);
  if (!lines?.length)
    return (
      <p className="p-3 text-muted">{lines ? "Nothing changed." : "These differ too much to compare."}</p>
    );
  return (
    <div className="py-1 font-mono text-xs">
      {lines.slice(0, MAX_LINES).map((line, index) => {
        const Line = line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "div";
        const colour = { ins: "bg-good/10 text-good", del: "bg-bad/8 text-bad", div: "text-muted" }[Line];
        return (
          <Line
            // biome-ignore lint/suspicious/noArrayIndexKey: the lines are redrawn together
            key={index}
            className={clsx(
              "wrap-anywhere block whitespace-pre-wrap pr-2 pl-6 -indent-4 no-underline",
              colour,
            )}
          >
            {clip(line, 2000)}
          </Line>
        );
      })}
      {lines.length > MAX_LINES && (
        <p className="px-2 text-muted">and {plural(lines.length - MAX_LINES, "more line")}</p>
      )}
    </div>
  );
}
