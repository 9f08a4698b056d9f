import { newId } from "../id";
import type { Board, Call, ModelTurn, RawTurn, Turn, UserTurn } from "./format";

type Tree = Pick<Board, "turns" | "head">;

const indexes = new WeakMap<Turn[], Map<string, Turn>>();

export function findTurn(turns: Turn[], id: string | null): Turn | undefined {
  const index = indexes.get(turns) ?? new Map(turns.map((turn) => [turn.id, turn]));
  indexes.set(turns, index);
  return id === null ? undefined : index.get(id);
}

/** The turns from a root down to `head`. */
export function conversation({ turns, head }: Tree): Turn[] {
  const path: Turn[] = [];
  for (let turn = findTurn(turns, head); turn; turn = findTurn(turns, turn.parent)) path.push(turn);
  return path.reverse();
}

export const repliesIn = (board: Tree): ModelTurn[] =>
  conversation(board).filter((turn) => turn.kind === "model");

/** The whole request that stands for the history before it, if there is one. */
export const rawTurnOf = (board: Tree): RawTurn | undefined =>
  conversation(board).findLast((turn) => turn.kind === "raw");

/** Adds a turn and moves to it. With a parent other than the head, that starts a branch. */
export const addTurn = (board: Board, turn: Turn): Board => ({
  ...board,
  turns: [...board.turns, turn],
  head: turn.id,
});

export const userTurn = (parent: string | null, text: string): UserTurn => ({
  kind: "user",
  id: newId(),
  parent,
  at: Date.now(),
  text,
});

export const modelTurn = (parent: string | null, fields: Partial<ModelTurn> = {}): ModelTurn => ({
  kind: "model",
  id: newId(),
  parent,
  at: Date.now(),
  text: "",
  reasoning: "",
  calls: [],
  notices: [],
  ...fields,
});

export function changeTurn(board: Board, id: string, change: (turn: ModelTurn) => Partial<ModelTurn>): Board {
  const turns = board.turns.map((turn) =>
    turn.id === id && turn.kind === "model" ? { ...turn, ...change(turn) } : turn,
  );
  return { ...board, turns };
}

export function changeCall(board: Board, turnId: string, callId: string, fields: Partial<Call>): Board {
  return changeTurn(board, turnId, (turn) => ({
    calls: turn.calls.map((call) => (call.id === callId ? { ...call, ...fields } : call)),
  }));
}

/** The calls that count. Those of an unfinished reply are only shown. */
export const callsOf = (turn: Turn | undefined): Call[] =>
  turn?.kind === "model" && !turn.failure ? turn.calls : [];

/** The handlers' shared state at the end of the conversation. */
export function currentState(board: Board): string {
  const last = conversation(board).findLast(
    (turn): turn is ModelTurn => turn.kind === "model" && turn.state !== undefined,
  );
  return last?.state ?? board.state;
}

/** The newest turn at or below `id`: where switching to that branch lands. */
export function newestBelow(turns: Turn[], id: string): string {
  const below = new Set<string | null>([id]);
  let newest = id;
  for (const turn of turns) {
    if (!below.has(turn.parent)) continue;
    below.add(turn.id);
    newest = turn.id;
  }
  return newest;
}
