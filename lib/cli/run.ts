import type { Board, ModelTurn } from "../engine/board/format";
import { repliesIn } from "../engine/board/turns";
import type { EndpointOptions } from "../engine/endpoint/configured";
import { stringifyJson } from "../engine/json/value";
import type { Activity } from "../engine/loop/effects";
import { nextStep } from "../engine/loop/next-step";
import { pickUp } from "../engine/loop/pick-up";
import { type Policy, runUnattended } from "../engine/loop/run-unattended";
import { importFile } from "./import-file";
import { nodeEffects } from "./node-effects";
import { describeFailure, describeRound, describeStop, runJson } from "./run-report";
import { targetEndpoint } from "./target-endpoint";
import { print, report, UsageError } from "./terminal";

type Flags = EndpointOptions & Policy & { prompt?: string; retries: number; json?: boolean };

export async function run(file: string, flags: Flags): Promise<void> {
  const { imported } = await importFile(file);
  const endpoint = targetEndpoint(flags, imported);
  const board = startingBoard(file, imported.board, flags.prompt);
  for (const note of imported.notes) report(note);

  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const effects = nodeEffects(board, endpoint, { retries: flags.retries, signal: interrupt.signal });
  const earlier = repliesIn(board).length;
  const replies = (): ModelTurn[] => repliesIn(effects.read()).slice(earlier);
  let shown = 0;
  const showRounds = (awaited?: string): void => {
    for (const turn of replies().slice(shown)) if (turn.id !== awaited) report(describeRound(turn, ++shown));
  };
  const onActivity = ({ request }: Activity): void => {
    if (request) showRounds(request.turnId);
    if (!request?.retry) return;
    const seconds = Math.round((request.retry.at - Date.now()) / 1000);
    report(`${describeFailure(request.retry.failure)}\nRetrying in ${seconds} s.`);
  };

  const outcome = await runUnattended({ ...effects, onActivity }, flags);
  if (!outcome.ok) throw new UsageError(`${file}: ${outcome.error}`);
  const stop = outcome.value;
  showRounds();
  const last = repliesIn(effects.read()).at(-1);
  if (flags.json) print(stringifyJson(runJson(stop, replies()), 2));
  else if (last?.text && last.calls.length === 0) print(last.text);
  if (stop.stop === "answered") return;
  report(describeStop(stop, last, effects.read()));
  process.exitCode = 1;
}

function startingBoard(file: string, saved: Board, prompt?: string): Board {
  if (prompt?.trim() === "") throw new UsageError("--prompt is empty.");
  const board = pickUp(saved, prompt);
  const step = nextStep(board);
  if (step.kind !== "wait") return board;
  if (step.stop === "empty")
    throw new UsageError(`${file} holds no message to send. Give one with --prompt.`);
  if (step.stop === "answered" || step.stop === "truncated")
    throw new UsageError(`The conversation in ${file} ends with the model's answer. Go on with --prompt.`);
  return board;
}
