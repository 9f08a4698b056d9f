// biome-ignore-all lint/suspicious/noArrayIndexKey: a trial's checks never move
import { type ReactNode, useState } from "react";
import type { Turn } from "@/lib/engine/board/format";
import { boardOfTrial, type Trial } from "@/lib/engine/tests/plan";
import { addBoard } from "@/lib/store/boards";
import type { TrialRun } from "@/lib/store/trials";
import { setView } from "@/lib/store/view";
import { ArgumentList } from "../transcript/argument-list";
import { CallFrame } from "../transcript/call-frame";
import { ReplyText } from "../transcript/reply-text";
import { UsageLine } from "../transcript/turn-facts";
import { Button } from "../ui/button";
import { Code } from "../ui/code";
import { Select } from "../ui/fields";
import { Badge, Heading, Note, ToneIcon } from "../ui/note";
import { type Cell, trialsIn } from "./results";
import { Subpage } from "./subpage";

const OUTCOMES: Record<Trial["outcome"], string> = {
  passed: "passed",
  failed: "failed",
  request_failed: "a request failed",
  unanswered: "a call had no answer",
};

type Props = { run: TrialRun; cell: Cell; back?: string; onBack: () => void };

export function TrialView({ run, cell, back, onBack }: Props): ReactNode {
  const trials = trialsIn(run.trials, cell);
  const [number, setNumber] = useState(trials.find(({ outcome }) => outcome !== "passed")?.number);
  const trial = trials.find((each) => each.number === number) ?? trials[0];
  if (!trial) return null;
  const name = run.plan.tests[cell.test]?.name;
  const openAsBoard = async (): Promise<void> => {
    await addBoard({ ...boardOfTrial(run.plan, trial), name: `${name}, trial ${trial.number}` });
    setView({ main: "transcript" });
  };
  return (
    <Subpage
      label="Trial"
      back={back}
      onBack={onBack}
      actions={
        <>
          <Select
            aria-label="Which trial"
            value={trial.number}
            onChange={(event) => setNumber(Number(event.target.value))}
          >
            {trials.map((each) => (
              <option key={each.number} value={each.number}>
                Trial {each.number}: {OUTCOMES[each.outcome]}
              </option>
            ))}
          </Select>
          <Button onClick={openAsBoard}>Go on from it in a new board</Button>
        </>
      }
    >
      <Heading>
        {name} <span className="font-normal text-muted">on {run.plan.variants[cell.variant]?.label}</span>
      </Heading>
      {trial.problem && <Note tone="warn">{trial.problem} This trial is not counted against the model.</Note>}
      {trial.checks.length > 0 && (
        <div className="rounded-lg border bg-surface">
          <table className="w-full table-fixed text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-1.5 [&_:is(td,th)]:align-top">
            <thead>
              <tr className="*:font-medium">
                <th>Expected</th>
                <th>Actual</th>
              </tr>
            </thead>
            <tbody>
              {trial.checks.map(({ passed, expected, actual }, index) => (
                <tr key={index} className={passed ? "border-t" : "border-t bg-bad/6"}>
                  <td>
                    <span className="wrap-anywhere flex gap-2">
                      <ToneIcon tone={passed ? "good" : "bad"} className="mt-0.75" />
                      {expected}
                    </span>
                  </td>
                  <td className="wrap-anywhere whitespace-pre-wrap">{actual}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {trial.transcript.turns.map((turn) => (
        <PastTurn key={turn.id} turn={turn} />
      ))}
    </Subpage>
  );
}

/** A turn to read. It belongs to no board, so it has none of the transcript's controls. */
function PastTurn({ turn }: { turn: Turn }): ReactNode {
  if (turn.kind === "raw") return null;
  return (
    <article className="space-y-1.5">
      <div className="flex justify-between">
        <h4 className="font-semibold">{turn.kind === "user" ? "You" : "Model"}</h4>
        {turn.kind === "model" && <UsageLine turn={turn} />}
      </div>
      {turn.kind === "user" ? (
        <p className="wrap-anywhere whitespace-pre-wrap text-base">{turn.text}</p>
      ) : (
        <ReplyText text={turn.text} reasoning={turn.reasoning} />
      )}
      {turn.kind === "model" &&
        turn.calls.map(({ id, name, arguments: text, verdict, result }) => (
          <CallFrame
            key={id}
            name={name}
            status={verdict && <Badge tone={verdict.kind === "valid" ? "good" : "bad"}>{verdict.kind}</Badge>}
          >
            <div className="px-3 py-2">
              <ArgumentList text={text} faults={verdict?.kind === "invalid" ? verdict.faults : []} />
            </div>
            {result && (
              <Code text={result.text || "(empty)"} fold={600} className="border-t bg-canvas/60 px-3 py-2" />
            )}
          </CallFrame>
        ))}
    </article>
  );
}
