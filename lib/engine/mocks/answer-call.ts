import type { Board, Call, Result, Tool } from "../board/format";
import { callsOf, conversation, currentState } from "../board/turns";
import { describeFault, parseJson } from "../json/parse";
import { canonicalJson, stringifyJson } from "../json/value";
import type { HandlerJob, Sandbox } from "../sandbox/sandbox";
import { readArguments } from "../wire/arguments";
import { mockFor } from "./fixtures";
import { errorText, faultResult, invalidResult } from "./results";

/** `state` is there when a handler changed it. */
export type Answer = { result: Result; state?: string };

/** The result that a call gets without a person, if it has one. */
export async function answerCall(
  board: Board,
  call: Call,
  tool: Tool | undefined,
  sandbox: Sandbox,
): Promise<Answer | undefined> {
  if (call.verdict?.kind === "invalid") return { result: invalidResult(call.verdict) };
  const args = readArguments(call.arguments);
  if (!tool || !args.ok) return undefined;
  if (tool.fault && tool.fault !== "slow") return { result: faultResult(tool.fault) };
  const mock = mockFor(tool, args.value.value);
  if (mock?.kind !== "handler") return mock && { result: { source: "fixture", text: mock.text } };
  // The same call at the same place draws the same numbers, so a rerun repeats itself.
  const position = conversation(board)
    .flatMap(callsOf)
    .findIndex(({ id }) => id === call.id);
  const seed = `${position} ${call.name} ${canonicalJson(args.value.value)}`;
  return runHandler(sandbox, {
    source: mock.source,
    arguments: args.value.text,
    state: currentState(board),
    seed,
  });
}

/** A handler's failure is an error result, and leaves the state as it was. */
export async function runHandler(sandbox: Sandbox, job: HandlerJob): Promise<Answer> {
  const before = parseJson(job.state.trim() || "{}");
  if (!before.ok)
    return failed("handler_error", `The shared state is broken at ${describeFault(before.error)}`);
  const state = stringifyJson(before.value);
  const outcome = await sandbox.runHandler({ ...job, state });
  const lines = outcome.console.length > 0 ? outcome.console : undefined;
  if (!outcome.ok) return failed(outcome.code, outcome.message, lines);
  const result: Result = { source: "handler", text: outcome.text, console: lines };
  if (outcome.state === state) return { result };
  const after = parseJson(outcome.state);
  return after.ok
    ? { result, state: outcome.state }
    : failed("handler_error", `The new state cannot be kept. ${after.error.message}`, lines);
}

const failed = (code: string, message: string, console?: string[]): Answer => ({
  result: { source: "handler", text: errorText(code, message), console },
});
