// The browser's boards, and which one is open.

import { create } from "zustand";
import starter from "../../public/boards/order-support.callboard.json";
import { deleteRecord, joinParts, listBoards, readRecord } from "../browser/board-records";
import type { BoardEntry } from "../browser/database";
import { download } from "../browser/download";
import { replayJournals } from "../browser/journal";
import { readTrialRun, startRecord } from "../browser/trial-records";
import { recall } from "../browser/web-storage";
import type { Board } from "../engine/board/format";
import { boardText, openBoard } from "../engine/board/open";
import { newId } from "../engine/id";
import { stringifyJson } from "../engine/json/value";
import { exceedsMaxBytes, tooLarge } from "../engine/limits";
import { currentBoard, patchBoard, useOpenBoard } from "./board";
import { checkWaitingCalls, stop, useRun } from "./run";
import { saveNow, showBoard, useSaving } from "./saving";
import { setView, toast } from "./view";

export type { BoardEntry };

/** A record that cannot be opened is left as it is, and offered for download. */
export type Unreadable = { name: string; reason: string; text: string };

export const useBoards = create<{ entries: BoardEntry[]; unreadable?: Unreadable }>(() => ({ entries: [] }));

export function starterBoard(): Board {
  const board = openBoard(starter);
  if (!board.ok) throw new Error(board.error);
  return board.value;
}

/** Boards that storage refused stay here for as long as the tab does. */
const held = new Map<string, Board>();

export async function refreshBoards(): Promise<void> {
  const { id, board } = useOpenBoard.getState();
  if (!(await saveNow())) held.set(id, board);
  else held.delete(id);
  const stored = await listBoards().catch(() => []);
  const unstored = [...held].map(([key, { name }]) => ({ id: key, name, updatedAt: Date.now(), stamps: {} }));
  useBoards.setState({ entries: [...unstored, ...stored.filter((entry) => !held.has(entry.id))] });
}

async function leaveBoard(): Promise<void> {
  await stop();
  await refreshBoards();
}

function enter(...shown: Parameters<typeof showBoard>): void {
  showBoard(...shown);
  setView({
    toolId: undefined,
    testId: undefined,
    inspected: undefined,
    reveal: undefined,
    toast: undefined,
  });
  useRun.setState({ problem: undefined });
  const others = [...held].filter(([id]) => id !== shown[0]);
  useSaving.setState({ held: others.map(([, { name }]) => name) });
  checkWaitingCalls();
}

async function load({ id, name }: Pick<BoardEntry, "id" | "name">): Promise<boolean> {
  const kept = held.get(id);
  if (kept) {
    held.delete(id);
    enter(newId(), kept);
    return true;
  }
  const record = await readRecord(id);
  if (!record) return false;
  const board = openBoard(record.value);
  if (board.ok) enter(id, board.value, record.stamps);
  else
    useBoards.setState({ unreadable: { name, reason: board.error, text: stringifyJson(record.value, 2) } });
  return board.ok;
}

/** Opens the tab's own board, else the latest, else the starter. */
async function openLatest(preferred?: string): Promise<void> {
  try {
    const stuck = await replayJournals();
    const entries = await listBoards();
    const own = entries.filter(({ id }) => id === preferred);
    for (const entry of [...own, ...entries]) {
      if (!(await load(entry))) continue;
      for (const { id, parts } of stuck) if (id === entry.id) patchBoard(joinParts(Object.values(parts)));
      return;
    }
  } catch {
    // The first save reports why storage does not work.
  }
  enter(newId(), starterBoard());
}

/** Making the database is slow, and a first visit has nothing to read from it. */
export const isFirstVisit = (): boolean => !recall("browser", "visited") && !recall("tab", "board");

export async function openFirstBoard(): Promise<void> {
  if (isFirstVisit()) enter(newId(), starterBoard());
  else await openLatest(recall("tab", "board"));
}

export async function switchBoard(entry: BoardEntry): Promise<void> {
  await leaveBoard();
  await load(entry);
}

export async function addBoard(board: Board, id: string = newId()): Promise<void> {
  await leaveBoard();
  enter(id, board);
  await refreshBoards();
}

export const duplicateBoard = (): Promise<void> =>
  addBoard({ ...currentBoard(), name: `${currentBoard().name} copy` });

export async function deleteBoard(): Promise<void> {
  await leaveBoard();
  const { id, board } = useOpenBoard.getState();
  held.delete(id);
  const trials = await readTrialRun(id).catch(() => undefined);
  await deleteRecord(id).catch(() => {});
  await openLatest();
  await refreshBoards();
  toast(`Deleted ${board.name}.`, async () => {
    if (trials) await startRecord(id, trials).catch(() => {});
    await addBoard(board, id);
  });
}

export const fileNameOf = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 80) ?? "board";

export function downloadBoard(board: Board = currentBoard()): void {
  const text = boardText(board);
  download(`${fileNameOf(board.name)}.callboard.json`, text);
  if (exceedsMaxBytes(text))
    toast(`${tooLarge("This file")} It is whole, but Import will refuse it, so keep the board here too.`);
}

export { download };
