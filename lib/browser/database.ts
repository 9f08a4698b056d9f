import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Board } from "../engine/board/format";
import type { RawEvent } from "../engine/wire/exchange";

/** Who last wrote each part of a board, and which write that was. */
export type Stamps = Record<string, string>;
export type BoardEntry = { id: string; name: string; updatedAt: number; stamps: Stamps };

interface Schema extends DBSchema {
  boards: { key: string; value: BoardEntry };
  /** A board is stored in parts, so that a keystroke does not rewrite a long conversation. */
  parts: { key: [boardId: string, part: string]; value: Partial<Board> };
  /** Raw replies, oldest first. They can be evicted. */
  events: { key: [at: number, parent: string]; value: RawEvent[] };
  /** A run's plan at position 0, and then its trials. */
  trials: { key: [boardId: string, position: number]; value: unknown };
}

export const recordsOf = (boardId: string): IDBKeyRange => IDBKeyRange.bound([boardId], [boardId, []]);

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("callboard", 1, {
    upgrade(db) {
      db.createObjectStore("boards", { keyPath: "id" });
      for (const name of ["parts", "events", "trials"] as const) db.createObjectStore(name);
    },
    terminated: () => {
      opened = undefined;
    },
  });
  return opened;
}
