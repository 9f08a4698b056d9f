import { Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mostRequests, planProblem, trialCount } from "@/lib/engine/tests/plan";
import { formatCount, plural } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { useEndpoint } from "@/lib/store/endpoints";
import { changeComparison, planOf, startTrials, stopTrials, useTrials } from "@/lib/store/trials";
import { Button } from "../ui/button";
import { NumberField } from "../ui/fields";
import { onSingleClick } from "../ui/input-events";
import { Note } from "../ui/note";

export function RunBar(): ReactNode {
  const { comparison, run, controller } = useTrials();
  const endpoint = useEndpoint();
  const plan = planOf(
    useBoard((board) => board),
    comparison,
  );
  const [wasTried, setTried] = useState(false);
  const problem = wasTried && planProblem(plan, endpoint);
  function start(): void {
    const isUsable = !planProblem(plan, endpoint);
    setTried(!isUsable);
    if (isUsable) startTrials(plan);
  }
  return (
    <div className="shrink-0 space-y-2 border-t bg-surface px-4 py-2.5">
      {problem && (
        <Note tone="bad" role="alert">
          {problem}
        </Note>
      )}
      {controller && run ? (
        <div className="flex h-12.5 items-center gap-3">
          <progress
            aria-label="Trials done"
            className="h-2 min-w-0 flex-1 accent-accent"
            max={trialCount(run.plan)}
            value={run.trials.length}
          />
          <span className="text-muted tabular-nums">
            {formatCount(run.trials.length)} of {formatCount(trialCount(run.plan))}
          </span>
          <Button key="stop" icon={Square} onClick={onSingleClick(stopTrials)}>
            Stop
          </Button>
        </div>
      ) : (
        <div className="flex items-end gap-3">
          <div className="w-24 shrink-0">
            <NumberField
              label="Trials of each"
              least={1}
              value={comparison.trials}
              onChange={(trials = 1) => changeComparison({ trials })}
            />
          </div>
          <p className="mr-auto flex min-h-7 items-center text-muted text-xs tabular-nums">
            {plural(trialCount(plan), "trial")}, at most {plural(mostRequests(plan), "request")}
          </p>
          <Button look="primary" icon={Play} onClick={onSingleClick(start)}>
            Run tests
          </Button>
        </div>
      )}
    </div>
  );
}
