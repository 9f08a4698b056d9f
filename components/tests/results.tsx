// biome-ignore-all lint/suspicious/noArrayIndexKey: a run's variants never move
import { type ReactNode, useEffect, useRef } from "react";
import { isOutdated, type Trial, trialCount } from "@/lib/engine/tests/plan";
import { formatPassRate, formatShare, type Summary, summarise } from "@/lib/engine/tests/summarise";
import { formatCount, formatDuration, formatMarked } from "@/lib/engine/words";
import { useBoard } from "@/lib/store/board";
import { type TrialRun, useTrials } from "@/lib/store/trials";
import { Badge, Heading } from "../ui/note";

/** One test on one variant, by their places in the run's plan. */
export type Cell = { test: number; variant: number };

export const trialsIn = (trials: Trial[], { test, variant }: Cell): Trial[] =>
  trials
    .filter((trial) => trial.test === test && trial.variant === variant)
    .sort((a, b) => a.number - b.number);

const known = <Value,>(value: Value | undefined, show: (value: Value) => ReactNode): ReactNode =>
  value === undefined ? "–" : show(value);

const FIGURES: Record<string, (summary: Summary) => ReactNode> = {
  "Pass rate (95% interval)": ({ passRate }) =>
    known(passRate, (rate) => <strong className="font-semibold">{formatPassRate(rate)}</strong>),
  "Invalid calls": ({ invalidShare }) => known(invalidShare, formatShare),
  "Rounds, mean": ({ meanRounds }) => known(meanRounds, (rounds) => rounds.toFixed(1)),
  "Tokens, mean": ({ meanTokens, tokensEstimated }) =>
    known(meanTokens, (tokens) => formatMarked(Math.round(tokens), tokensEstimated)),
  "Latency, median": ({ medianLatencyMs }) => known(medianLatencyMs, formatDuration),
  "Failed requests, not counted": ({ requestFailed }) => formatCount(requestFailed),
  "Unanswered calls, not counted": ({ unanswered }) => formatCount(unanswered),
};

export function Results({
  run: { plan, models, trials },
  onOpen,
}: {
  run: TrialRun;
  onOpen: (cell: Cell) => void;
}): ReactNode {
  const isRunning = useTrials(({ controller }) => controller !== undefined);
  const isOld = useBoard((board) => isOutdated(plan, board));
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isRunning) section.current?.scrollIntoView({ block: "nearest" });
  }, [isRunning]);
  const summaries = plan.variants.map((_, at) => summarise(trials.filter(({ variant }) => variant === at)));
  return (
    <section ref={section} aria-label="Results" className="scroll-m-4 space-y-2">
      <div className="flex flex-wrap items-center gap-2">
        <Heading>Results</Heading>
        {isOld && <Badge tone="warn">the board has changed since</Badge>}
        {!isRunning && trials.length < trialCount(plan) && (
          <Badge tone="warn">
            stopped after {formatCount(trials.length)} of {formatCount(trialCount(plan))}
          </Badge>
        )}
      </div>
      <div className="overflow-x-auto rounded-lg border bg-surface">
        <table className="w-full text-right tabular-nums [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1 [&_td]:whitespace-nowrap [&_th:first-child]:text-left">
          <thead className="border-b">
            <tr>
              <th className="font-medium">Test</th>
              {plan.variants.map(({ label }, at) => (
                <th key={at} className="font-medium">
                  {label}
                  <span className="wrap-anywhere block font-normal text-muted text-xs">{models[at]}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {plan.tests.map(({ id, name }, test) => (
              <tr key={id}>
                <th scope="row" className="min-w-32 font-normal">
                  {name}
                </th>
                {plan.variants.map((_, variant) => (
                  <td key={variant}>
                    <CellButton
                      summary={summarise(trialsIn(trials, { test, variant }))}
                      onClick={() => onOpen({ test, variant })}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tbody className="border-t bg-canvas/60">
            {Object.entries(FIGURES).map(([label, show]) => (
              <tr key={label}>
                <th scope="row" className="font-normal text-muted">
                  {label}
                </th>
                {summaries.map((summary, at) => (
                  <td key={at}>{show(summary)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function CellButton({
  summary: { trials, passed, failed },
  onClick,
}: {
  summary: Summary;
  onClick: () => void;
}): ReactNode {
  if (trials === 0) return "–";
  const judged = passed + failed;
  return (
    <button type="button" title="Open these trials" className="h-6 rounded hover:underline" onClick={onClick}>
      <Badge tone={failed > 0 ? "bad" : judged < trials ? "warn" : "good"}>
        {judged > 0 ? `${passed} of ${judged} passed` : "not judged"}
      </Badge>
    </button>
  );
}
