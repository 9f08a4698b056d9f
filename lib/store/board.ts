import { type Board, newBoard, type RawTurn, type Turn } from "../engine/board/format";
import { conversation, rawTurnOf } from "../engine/board/turns";
import { createPaced } from "./pace";

type OpenBoard = {
  /** Empty until a board has loaded. Nothing can be changed before that. */
  id: string;
  board: Board;
};

export const useOpenBoard = createPaced<OpenBoard>({ id: "", board: newBoard({ name: "" }) });

export const useBoard = <Value>(select: (board: Board) => Value): Value =>
  useOpenBoard((state) => select(state.board));
export const useIsReady = (): boolean => useOpenBoard((state) => state.id !== "");

export const currentBoard = (): Board => useOpenBoard.getState().board;
export const updateBoard = (change: (board: Board) => Board): void =>
  useOpenBoard.setState({ board: change(currentBoard()) });
export const patchBoard = (fields: Partial<Board>): void => updateBoard((board) => ({ ...board, ...fields }));

/** A selector that is worked out again only when the named fields change, and not on each keystroke. */
export function derived<Field extends keyof Board, Value>(
  fields: Field[],
  derive: (board: Board) => Value,
): (board: Board) => Value {
  let last: { board: Board; value: Value } | undefined;
  return (board) => {
    const before = last?.board;
    if (!last || fields.some((field) => before?.[field] !== board[field]))
      last = { board, value: derive(board) };
    return last.value;
  };
}

export const pathOf: (board: Board) => Turn[] = derived(["turns", "head"], conversation);
export const rawInEffect: (board: Board) => RawTurn | undefined = derived(["turns", "head"], rawTurnOf);

/** Text that is typed but not sent is part of the board, so that a reload keeps it. Undefined removes it. */
export function setDraft(key: string, text: string | undefined): void {
  const { [key]: _, ...others } = currentBoard().drafts;
  patchBoard({ drafts: text === undefined ? others : { ...others, [key]: text } });
}

export const draftOf = ({ drafts }: Board, key: string): string | undefined =>
  Object.hasOwn(drafts, key) ? drafts[key] : undefined;

export const useDraft = (key: string): string | undefined => useBoard((board) => draftOf(board, key));
