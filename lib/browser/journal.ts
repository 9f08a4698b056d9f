// IndexedDB cannot finish a write in a closing page, so the last changes wait in localStorage.
import { newBoard } from "../engine/board/format";
import { newId } from "../engine/id";
import { type Change, changedParts, joinParts, readRecord, writeChange } from "./board-records";
import { keep, keysUnder, recall } from "./web-storage";

const GROUP = "journal.";

/** It goes on from the original's id, which keeps it the same lesson and keeps its trials running. */
export const copyId = (id: string): string => `${id}+${newId()}`;
export const copyName = (name: string): string => `${name} (from another tab)`;

export const writeJournal = (change: Change): boolean => keep("browser", GROUP + change.writer, change);
export const clearJournal = (writer: string): boolean => keep("browser", GROUP + writer, undefined);

/** Stores what closed pages left. Gives what storage refused, which stays in the journal. */
export async function replayJournals(): Promise<Change[]> {
  const refused: Change[] = [];
  for (const key of keysUnder(GROUP)) {
    const change = recall<Change>("browser", key);
    if (change)
      await replay(change).then(
        () => clearJournal(change.writer),
        () => refused.push(change),
      );
  }
  return refused;
}

/** A change that clashes with a later one becomes a copy of its board. */
async function replay(change: Change): Promise<void> {
  if (await writeChange(change)) return;
  const name = copyName(change.name);
  const stored = (await readRecord(change.id))?.value;
  const copy = newBoard({ ...stored, ...joinParts(Object.values(change.parts)), name });
  await writeChange({ ...change, id: copyId(change.id), name, stamps: {}, parts: changedParts(copy) });
}
