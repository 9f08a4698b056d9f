import clsx from "clsx";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { type Position, positionOf } from "@/lib/engine/lessons/position";
import { useBoard } from "@/lib/store/board";
import { useRun } from "@/lib/store/run";

const NODES: Record<Position["at"], { label: string; x: number; y: number }> = {
  message: { label: "Message", x: 1, y: 1 },
  model: { label: "Model", x: 96, y: 1 },
  answer: { label: "Answer", x: 191, y: 1 },
  tools: { label: "Your code", x: 96, y: 43 },
};

const ARROWS =
  "M71 11h22m-4-3 4 3-4 3 M166 11h22m-4-3 4 3-4 3 M142 23v17m-3-4 3 4 3-4 M118 41V24m-3 4 3-4 3 4";

/** Where the conversation stands in the loop, and whose move it is. */
export function LoopDiagram(): ReactNode {
  const isAsking = useRun((run) => run.request !== undefined);
  const { at, isStuck, words } = useBoard(useShallow((board) => positionOf(board, isAsking)));
  const [box, label] = isStuck
    ? ["fill-warn stroke-warn", "fill-surface"]
    : ["fill-accent stroke-accent", "fill-on-accent"];
  return (
    <figure
      aria-label="The loop"
      className="shrink-0 space-y-1 border-t bg-canvas px-2 pt-2.5 pb-1.5 text-center"
    >
      <svg viewBox="0 0 260 64" aria-hidden className="mx-auto w-full max-w-65 text-[11px]">
        <path d={ARROWS} className="fill-none stroke-muted" strokeLinecap="round" strokeLinejoin="round" />
        <text x={149} y={36} className="fill-muted">
          calls
        </text>
        <text x={111} y={36} textAnchor="end" className="fill-muted">
          results
        </text>
        {Object.entries(NODES).map(([name, node]) => (
          <g key={name} transform={`translate(${node.x} ${node.y})`}>
            <rect width={68} height={20} rx={6} className={name === at ? box : "fill-surface stroke-edge"} />
            <text
              x={34}
              y={14}
              textAnchor="middle"
              className={clsx("font-medium", name === at ? label : "fill-ink")}
            >
              {node.label}
            </text>
          </g>
        ))}
      </svg>
      <figcaption className="text-muted text-xs">{words}</figcaption>
    </figure>
  );
}
