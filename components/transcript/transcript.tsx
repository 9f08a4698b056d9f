import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { pathOf, useBoard, useIsReady } from "@/lib/store/board";
import { isFirstVisit } from "@/lib/store/boards";
import { useIsSettled } from "@/lib/store/stages";
import { Button } from "../ui/button";
import { onDemand } from "../ui/on-demand";
import { Announcer } from "./announcer";
import { RunStatus } from "./run-status";
import { SystemPrompt } from "./system-prompt";
import { usePinned } from "./use-pinned";
import { Welcome } from "./welcome";

/** The latest turns are always in the page, for the focus and for the browser's search. Older ones are virtual. */
const RECENT = 10;

const TurnView = onDemand(() => import("./turn-view"));
const EarlierTurns = onDemand(() => import("./earlier-turns"));

// A returning visitor's board probably has turns.
if (typeof window !== "undefined" && !isFirstVisit())
  for (const part of [TurnView, EarlierTurns]) part.preload();

export function Transcript(): ReactNode {
  const isReady = useIsReady();
  const path = useBoard(pathOf);
  const { scroller, content, isAway, pin } = usePinned(path.findLast((turn) => turn.kind !== "model")?.id);
  const isSettled = useIsSettled();
  useEffect(() => {
    if (isSettled) TurnView.preload();
  }, [isSettled]);
  const split = path.length > 2 * RECENT ? path.length - RECENT : 0;
  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label="Transcript"
        className="h-full overflow-y-auto contain-strict [overflow-anchor:none]"
      >
        <div ref={content} className="relative mx-auto max-w-3xl px-2 pt-2 pb-4">
          {isReady && <SystemPrompt />}
          {isReady && path.length === 0 && <Welcome />}
          {split > 0 && <EarlierTurns path={path} count={split} scroller={scroller} />}
          {path.slice(split).map((turn) => (
            <TurnView key={turn.id} turn={turn} />
          ))}
          {isReady && <RunStatus />}
        </div>
      </section>
      {isAway && (
        <Button
          icon={ArrowDown}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 shadow-md"
          onClick={pin}
        >
          Latest
        </Button>
      )}
      <Announcer />
    </div>
  );
}
