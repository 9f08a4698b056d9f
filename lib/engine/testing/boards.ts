import { type Board, type Call, type ModelTurn, newBoard, newTool, type Tool } from "../board/format";
import { conversation } from "../board/turns";
import type { Effects } from "../loop/effects";
import { sendMessage } from "../loop/moves";

/** A tool whose listed fields are required strings. */
export function simpleTool(name: string, required: string[] = [], fields: Partial<Tool> = {}): Tool {
  const properties = Object.fromEntries(required.map((key) => [key, { type: "string" }]));
  return newTool({ name, parameters: { type: "object", properties, required } }, fields);
}

export const answering = (result: string): Partial<Tool> => ({
  answer: "fixtures",
  fixtures: [{ when: "", result }],
});
export const handledBy = (handler: string): Partial<Tool> => ({ answer: "handler", handler });

/** A board with a message just sent. */
export const asked = (message: string, tools: Tool[], fields: Partial<Board> = {}): Board =>
  sendMessage(newBoard({ tools, ...fields }), message);

export const repliesOf = (effects: Effects): ModelTurn[] =>
  conversation(effects.read()).filter((turn) => turn.kind === "model");
export const lastReply = (effects: Effects): ModelTurn => repliesOf(effects).at(-1) as ModelTurn;
export const callsMade = (effects: Effects): Call[] => repliesOf(effects).flatMap((turn) => turn.calls);
export const resultsOf = (effects: Effects): (string | undefined)[] =>
  callsMade(effects).map((call) => call.result?.text);
