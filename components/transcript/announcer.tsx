import type { ReactNode } from "react";
import type { Board } from "@/lib/engine/board/format";
import { clip } from "@/lib/engine/words";
import { pathOf, useBoard } from "@/lib/store/board";
import { useRun } from "@/lib/store/run";

function news(board: Board): string {
  const turn = pathOf(board).at(-1);
  if (turn?.kind !== "model") return "";
  if (turn.failure) return "The request did not finish.";
  return turn.calls.length > 0
    ? `The model called ${clip(turn.calls.map(({ name }) => name).join(", "), 200)}.`
    : "The model answered.";
}

/** Tells a screen reader of each finished reply, and not of each piece of a stream. */
export function Announcer(): ReactNode {
  const text = useBoard(news);
  const isArriving = useRun((run) => run.request !== undefined);
  return (
    <p aria-live="polite" className="sr-only">
      {isArriving ? "" : text}
    </p>
  );
}
