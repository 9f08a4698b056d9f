// Changes to the past. Each one starts a branch, so the turn that it replaces stays.
import { newId } from "../id";
import { asArray, asObject, stringifyJson } from "../json/value";
import { storedJson } from "../wire/history";
import type { Api, Board, Call, ModelTurn, Turn, UserTurn } from "./format";
import { addTurn, modelTurn, userTurn } from "./turns";

/** New text in place of the old, beside the parts that Callboard does not model. */
function withText(parts: string | undefined, text: string): string | undefined {
  const others = asArray(storedJson(parts)).filter((part) => asObject(part).type !== "text");
  return others.length > 0 ? stringifyJson([{ type: "text", text }, ...others]) : undefined;
}

export const editMessage = (board: Board, turn: UserTurn, text: string): Board =>
  addTurn(board, { ...userTurn(turn.parent, text), role: turn.role, parts: withText(turn.parts, text) });

export function editResult(board: Board, turn: ModelTurn, call: Call, text: string): Board {
  const result = { source: "hand" as const, text, parts: withText(call.result?.parts, text) };
  const calls = turn.calls.map((other) => (other.id === call.id ? { ...other, result } : other));
  return addTurn(board, { ...turn, id: newId(), calls, renewed: undefined });
}

export type WrittenReply = { text: string; calls: { name: string; arguments: string }[] };

/** A model's turn that a person wrote. */
export function writeReply(board: Board, parent: string | null, { text, calls }: WrittenReply): Board {
  const withIds = calls.map((call) => ({ ...call, id: newId(), serverId: `call_${newId()}` }));
  return addTurn(board, modelTurn(parent, { text, calls: withIds }));
}

/** The next request will be this very text. */
export const writeRequest = (board: Board, api: Api, body: string): Board =>
  addTurn(board, { kind: "raw", id: newId(), parent: board.head, at: Date.now(), api, body, edited: true });

const NONE: Turn[] = [];
const childIndexes = new WeakMap<Turn[], Map<string | null, Turn[]>>();

/** The alternatives at one place, oldest first. The children of null are the board's conversations. */
export function childrenOf(turns: Turn[], parent: string | null): Turn[] {
  let index = childIndexes.get(turns);
  if (!index) {
    index = new Map();
    for (const turn of turns) {
      const siblings = index.get(turn.parent) ?? [];
      siblings.push(turn);
      index.set(turn.parent, siblings);
    }
    childIndexes.set(turns, index);
  }
  return index.get(parent) ?? NONE;
}
