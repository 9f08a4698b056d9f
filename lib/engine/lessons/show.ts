// "Show me": a step's moves, made as a person would make them.
import { applyEdits, modify } from "jsonc-parser";
import type { Board, Tool } from "../board/format";
import { writeRequest } from "../board/rewind";
import { callsOf, changeCall, conversation, findTurn } from "../board/turns";
import { newEndpoint } from "../endpoint/endpoint";
import { checkHistory } from "../history/check-history";
import { repairHistory } from "../history/repair-history";
import {
  asArray,
  asObject,
  asText,
  canonicalJson,
  fromPointer,
  type Json,
  stringifyJson,
} from "../json/value";
import type { Target } from "../lint/targets";
import type { Loop } from "../loop/loop";
import { continueRun, runAgain, sendMessage } from "../loop/moves";
import { needOf } from "../loop/next-step";
import { invalidResult } from "../mocks/results";
import type { Misbehaviour } from "../practice/misbehaviour";
import { suggestTests } from "../tests/suggest";
import { functionPath, readDefinition } from "../tools/definition";
import { buildRequest, setupOf } from "../wire/request";
import type { Move, Step } from "./format";

/** What the moves do to the world. The page and the tests each pass their own. */
export type Stage = {
  read(): Board;
  update(change: (board: Board) => Board): void;
  /** Resolves once the loop waits for a person again. */
  work(task: (loop: Loop) => Promise<void>): Promise<void>;
  misbehave(misbehaviour: Misbehaviour | undefined): void;
  fix(source: string, target: Target): Promise<string>;
  runTests(): Promise<void>;
  /** Comes before each move, to bring its place into view. False ends the showing. */
  attend(move: Move): Promise<boolean>;
  isDone(step: Step): Promise<boolean>;
};

/** The board as a step begins. Nothing is sent or run. */
export const beginStep = (board: Board, { from, message }: Step): Board => ({
  ...board,
  head: from === undefined ? board.head : from,
  draft: message ?? board.draft,
});

/** The step that began the conversation which the one at `index` is part of. */
const firstOfConversation = (steps: Step[], index: number): number =>
  Math.max(
    0,
    steps.slice(0, index + 1).findLastIndex(({ from }) => from !== undefined),
  );

/** Does a step. If that fails, the conversation that it builds on is made again, with no pauses. */
export async function showStep(steps: Step[], index: number, stage: Stage): Promise<void> {
  const before = stage.read();
  const attempts = [
    { first: index, start: before },
    { first: firstOfConversation(steps, index), start: { ...before, stepMode: false } },
  ];
  for (const { first, start } of attempts) {
    stage.update(() => start);
    for (const step of steps.slice(first, index + 1)) {
      stage.update((board) => beginStep(board, step));
      for (const move of step.show) {
        if (!(await stage.attend(move))) return;
        await play(move, stage);
      }
    }
    if (steps[index] && (await stage.isDone(steps[index]))) return;
  }
}

async function play(move: Move, stage: Stage): Promise<void> {
  const board = stage.read();
  const ask = (changed: Board): Promise<void> => {
    stage.update(() => changed);
    return stage.work((loop) => loop.step());
  };
  const patch = (fields: Partial<Board>): void => stage.update((now) => ({ ...now, ...fields }));
  const tool = "id" in move ? board.tools.find(({ id }) => id === move.id) : undefined;
  const patchTool = (fields: Partial<Tool>): void =>
    patch({
      tools: stage.read().tools.map((each) => (each.id === tool?.id ? { ...each, ...fields } : each)),
    });
  switch (move.do) {
    case "send":
      stage.misbehave(move.misbehave);
      return board.draft.trim() ? ask(sendMessage({ ...board, draft: "" }, board.draft)) : undefined;
    case "run_again":
      return ask(runAgain(board));
    case "continue":
      return ask(continueRun(board));
    case "send_edited":
      return board.head ? ask(writeRequest(board, "chat", editedRequest(board, move))) : undefined;
    case "approve":
    case "return":
      return resolveCall(move, stage);
    case "set": {
      const { toolChoice = board.toolChoice, keepForcing = board.keepForcing } = move;
      const { parallelToolCalls = board.settings.parallelToolCalls } = move;
      const { roundCap: rounds = board.caps.rounds, tokenCap: tokens = board.caps.tokens } = move;
      const settings = { ...board.settings, parallelToolCalls };
      return patch({ toolChoice, keepForcing, settings, caps: { ...board.caps, rounds, tokens } });
    }
    case "define":
      return tool && patchTool({ source: withValue(tool.source, move.pointer, move.value) });
    case "fix":
      return tool && patchTool({ source: await stage.fix(tool.source, move.target) });
    case "write_handler":
      return patchTool({ handler: move.handler, answer: "handler" });
    case "expect": {
      const isOther = (each: unknown): boolean =>
        canonicalJson(each as Json) !== canonicalJson(move.expectation);
      const tests = board.tests.map((test) =>
        test.id === move.id
          ? { ...test, expectations: [...test.expectations.filter(isOther), move.expectation] }
          : test,
      );
      return patch({ tests });
    }
    case "suggest_tests": {
      const added = suggestTests(board).filter(({ name }) => !board.tests.some((test) => test.name === name));
      return patch({ tests: [...board.tests, ...added] });
    }
    case "run_tests":
      return stage.runTests();
    case "inspect":
      return;
  }
}

/** Without a result, the first waiting call gets its mock, or the error that an invalid one has earned. */
async function resolveCall(move: Move, stage: Stage): Promise<void> {
  const { turns, head, tools } = stage.read();
  const turn = findTurn(turns, head);
  const need = move.do === "approve" ? "approval" : "result";
  const call = callsOf(turn).find((each) => needOf(each, tools) === need);
  if (turn?.kind !== "model" || !call) return;
  const text = move.do === "return" ? move.result : undefined;
  const refusal = call.verdict?.kind === "invalid" ? invalidResult(call.verdict) : undefined;
  const result = text === undefined ? refusal : { source: "hand" as const, text };
  if (result) return stage.work((loop) => loop.answer(turn, call, { result }));
  const decision = need === "approval" ? { approved: true } : { mocked: true };
  stage.update((board) => changeCall(board, turn.id, call.id, decision));
  return stage.work((loop) => loop.advance());
}

function editedRequest(board: Board, { without = [], repair }: Extract<Move, { do: "send_edited" }>): string {
  const { json } = buildRequest(
    setupOf(board, newEndpoint("practice"), board.toolChoice),
    conversation(board),
  );
  const messages = asArray(json.messages).filter((each) => !without.includes(asText(asObject(each).role)));
  const body = { ...json, messages };
  return (repair ? checkHistory(body) : []).reduceRight(repairHistory, stringifyJson(body, 2));
}

/** A source that cannot be read, or has no place for the value, stays as it is. */
function withValue(source: string, pointer: string, value: unknown): string {
  const definition = readDefinition(source);
  if (!definition.ok) return source;
  const path = [...functionPath(definition.value), ...fromPointer(pointer)];
  try {
    return applyEdits(
      source,
      modify(source, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    );
  } catch {
    return source;
  }
}
