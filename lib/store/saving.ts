// Keeps the open board and its record equal: one write at a time, and never over another tab's work.
import { create } from "zustand";
import { type Change, changedParts, partName, readRecord, writeChange } from "../browser/board-records";
import type { Stamps } from "../browser/database";
import { evictEvents } from "../browser/event-log";
import { clearJournal, copyId, copyName, writeJournal } from "../browser/journal";
import { keep } from "../browser/web-storage";
import type { Board } from "../engine/board/format";
import { openBoard } from "../engine/board/open";
import { newId } from "../engine/id";
import { messageOf } from "../engine/outcome";
import { currentBoard, patchBoard, useOpenBoard } from "./board";
import { noteLeaving, useRun, withLiveReply } from "./run";
import { toast } from "./view";

const SAVE_MS = 600;
const writer = newId();

/** `problem` is why the open board is not being saved. `held` names other boards that exist only in this tab. */
export const useSaving = create<{ problem?: string; held: string[] }>(() => ({ held: [] }));

/** The record as this tab last read or wrote it. A new board has none. */
let stored: { board?: Board; stamps: Stamps } = { stamps: {} };
let queue: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;
let otherTabs: BroadcastChannel | undefined;

function inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

export function showBoard(id: string, board: Board, stamps?: Stamps): void {
  stored = stamps ? { board, stamps } : { stamps: {} };
  keep("tab", "board", id);
  keep("browser", "visited", true);
  useOpenBoard.setState({ id, board });
}

function unsaved(board: Board): Change | undefined {
  const { id } = useOpenBoard.getState();
  const parts = changedParts(board, stored.board);
  return id && Object.keys(parts).length > 0
    ? { id, writer, name: board.name, stamps: stored.stamps, parts }
    : undefined;
}

/** Resolves to whether everything is stored. */
export function saveNow(): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  return inTurn(async () => {
    try {
      // Raw replies give way when storage is full.
      await save().catch(() => evictEvents().then(save));
      useSaving.setState({ problem: undefined });
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      useSaving.setState({
        problem: isFull
          ? "The browser's storage is full."
          : `The browser's storage failed: ${messageOf(error)}`,
      });
    }
    return useSaving.getState().problem === undefined;
  });
}

async function save(): Promise<void> {
  const board = currentBoard();
  const change = unsaved(board);
  if (!change) return;
  const before = stored;
  const isArriving = useRun.getState().request !== undefined;
  const written = await writeChange(change);
  if (stored !== before) return;
  if (!written) {
    showBoard(copyId(change.id), { ...currentBoard(), name: copyName(board.name) });
    toast("Another tab changed the same part of this board. Both are kept: this tab goes on in a copy.");
    return save();
  }
  stored = { board, stamps: { ...stored.stamps, ...written } };
  clearJournal(writer);
  // A reply is stored as interrupted until it ends, and other tabs must not offer to retry it meanwhile.
  if (!isArriving) otherTabs?.postMessage(change.id);
}

/** Takes over the parts that another tab wrote and this one has not touched. */
async function adopt(id: string): Promise<void> {
  const record = await readRecord(id);
  const theirs = record && openBoard(record.value);
  if (!record || !theirs?.ok || !stored.board || id !== useOpenBoard.getState().id) return;
  const mine = changedParts(currentBoard(), stored.board);
  const isBusy = (part: string): boolean => part === "conversation" && useRun.getState().isWorking;
  const isTaken = (part: string): boolean =>
    record.stamps[part] !== stored.stamps[part] && !mine[part] && !isBusy(part);
  const fields = Object.fromEntries(
    Object.entries(theirs.value).filter(([field]) => isTaken(partName(field))),
  );
  const stamps = Object.fromEntries(Object.entries(record.stamps).filter(([part]) => isTaken(part)));
  stored = { board: { ...stored.board, ...fields }, stamps: { ...stored.stamps, ...stamps } };
  patchBoard(fields);
}

export function startSaving(): void {
  otherTabs = new BroadcastChannel("callboard.boards");
  otherTabs.onmessage = ({ data: id }) => id === useOpenBoard.getState().id && inTurn(() => adopt(id));
  useOpenBoard.subscribe(() => {
    timer ??= setTimeout(saveNow, SAVE_MS);
  });
  const leaveJournal = (): boolean => {
    const change = unsaved(withLiveReply(currentBoard()));
    return !change || writeJournal(change);
  };
  addEventListener("pagehide", leaveJournal);
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  addEventListener("beforeunload", (event) => {
    noteLeaving();
    const { problem, held } = useSaving.getState();
    if (!problem && held.length === 0 && leaveJournal()) return;
    // The browser asks whether to leave, and a change that is too large for the journal is saved meanwhile.
    event.preventDefault();
    if (!problem) void saveNow();
  });
}
