// A tool's schema and handler, tried without a model. Nothing here changes the board.
import { sandbox } from "../browser/sandbox";
import type { Tool, Verdict } from "../engine/board/format";
import { currentState } from "../engine/board/turns";
import { checkArguments } from "../engine/loop/check-call";
import { type Answer, runHandler } from "../engine/mocks/answer-call";
import { readDefinition } from "../engine/tools/definition";
import { echoArguments } from "../engine/wire/arguments";
import { currentBoard } from "./board";

export async function tryArguments(source: string, text: string): Promise<Verdict> {
  const definition = readDefinition(source);
  return definition.ok
    ? checkArguments(definition.value, text, sandbox)
    : { kind: "unchecked", reason: "The definition is broken." };
}

export const tryHandler = (tool: Tool, text: string): Promise<Answer> =>
  runHandler(sandbox, {
    source: tool.handler,
    arguments: echoArguments(text),
    state: currentState(currentBoard()),
    seed: text,
  });
