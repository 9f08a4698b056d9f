import type { Board, Call, ModelTurn } from "../board/format";
import { callsOf, conversation, rawTurnOf, repliesIn } from "../board/turns";
import { nextStep, toolFor } from "../loop/next-step";
import { fail, type Outcome, ok } from "../outcome";
import { echoArguments } from "../wire/arguments";
import { clip } from "../words";
import { isInvalid } from "./expectations";
import { type Expectation, newTest, STOPS, type Test } from "./format";

/** A test that replays the current conversation, and expects the calls that it holds. */
export function testFromConversation(board: Board): Outcome<Test> {
  const path = conversation(board);
  if (rawTurnOf(board))
    return fail(
      "A test holds plain messages only, and this conversation stands on a whole request. Under Request, press Edit, then Make it a conversation.",
    );
  if (path.some((turn) => turn.kind === "user" && (turn.parts || turn.role)))
    return fail(
      "A test holds plain messages only. This conversation has an attachment or an inserted instruction.",
    );
  const step = nextStep(board);
  const stop = STOPS.find((name) => step.kind === "wait" && step.stop === name);
  const messages = path.flatMap((turn) => (turn.kind === "user" ? [turn.text] : []));
  if (!stop || messages[0] === undefined)
    return fail("Send a message and let the model reply, then save it as a test.");

  const replies = repliesIn(board);
  const calls = replies.flatMap(callsOf).filter((call) => !isInvalid(call));
  const faults = [...new Set(calls.map(({ name }) => name))].flatMap((tool) => {
    const fault = toolFor(board.tools, tool)?.fault;
    const isThroughout = calls.every(({ name, result }) => name !== tool || result?.source === "fault");
    return fault && isThroughout ? [{ tool, fault }] : [];
  });
  const fixtures = calls.flatMap(({ name, arguments: text, result }) =>
    result && result.source !== "denied" && !faults.some(({ tool }) => tool === name)
      ? [{ tool: name, when: echoArguments(text), result: result.text }]
      : [],
  );
  const expectations: Expectation[] = [...callExpectations(replies), { kind: "stopped", stop }];
  const name = clip(messages[0].trim().replace(/\s+/g, " "), 60);
  return ok(
    newTest(name, messages, { fixtures, approvals: approvalsOf(board, calls), faults, expectations }),
  );
}

/** A tool that always got the same decision gets it whatever its arguments, which vary from trial to trial. */
function approvalsOf(board: Board, calls: Call[]): Test["approvals"] {
  const decisions = calls
    .filter((call) => (call.approved || call.result) && toolFor(board.tools, call.name)?.sideEffects)
    .map(({ name, arguments: text, result }) => ({
      tool: name,
      when: echoArguments(text),
      allow: result?.source !== "denied" && result?.source !== "skipped",
    }));
  return [...new Set(decisions.map(({ tool }) => tool))].flatMap((tool) => {
    const own = decisions.filter((decision) => decision.tool === tool);
    const allow = own.some((decision) => decision.allow);
    return own.every((decision) => decision.allow === allow) ? [{ tool, when: "", allow }] : own;
  });
}

/** An invalid call is a slip, so a conversation that holds one sets no sequence for later trials to repeat. */
function callExpectations(replies: ModelTurn[]): Expectation[] {
  const calls = replies.flatMap(callsOf);
  if (calls.length === 0) return [{ kind: "not_called" }];
  const called = calls
    .filter((call) => !isInvalid(call))
    .map(
      (call): Expectation => ({ kind: "called", tool: call.name, arguments: echoArguments(call.arguments) }),
    );
  const distinct = [...new Map(called.map((item) => [JSON.stringify(item), item])).values()];
  if (calls.some(isInvalid)) return distinct;
  const isParallel = replies.some((turn) => new Set(callsOf(turn).map(({ name }) => name)).size > 1);
  const tools = calls.map(({ name }) => name);
  return [{ kind: "calls", tools, ...(isParallel && { anyOrder: true }) }, ...distinct, { kind: "valid" }];
}
