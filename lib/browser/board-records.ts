import type { Board } from "../engine/board/format";
import { newId } from "../engine/id";
import { type BoardEntry, database, recordsOf, type Stamps } from "./database";

export type Parts = Record<string, Partial<Board>>;

/** Changes to a board, made by `writer` on top of the parts that had these stamps. */
export type Change = { id: string; writer: string; name: string; stamps: Stamps; parts: Parts };

/** These refer to each other, so they are written together. Every other field is a part of its own. */
const CONVERSATION: string[] = ["turns", "head", "snapshots"] satisfies (keyof Board)[];

export const partName = (field: string): string => (CONVERSATION.includes(field) ? "conversation" : field);

export function changedParts(board: Board, before: Partial<Board> = {}): Parts {
  const fields = Object.keys({ ...before, ...board }) as (keyof Board)[];
  const changed = new Set(fields.filter((field) => board[field] !== before[field]).map(partName));
  const parts: Parts = {};
  for (const field of fields.filter((name) => changed.has(partName(name))))
    parts[partName(field)] = { ...parts[partName(field)], [field]: board[field] };
  return parts;
}

export const joinParts = (parts: Partial<Board>[]): Partial<Board> => Object.assign({}, ...parts);

export async function listBoards(): Promise<BoardEntry[]> {
  return (await (await database()).getAll("boards")).sort((a, b) => b.updatedAt - a.updatedAt);
}

/** The record as it was stored. It has not passed the format's gate. */
export async function readRecord(id: string): Promise<{ stamps: Stamps; value: Partial<Board> } | undefined> {
  const transaction = (await database()).transaction(["boards", "parts"]);
  const [entry, parts] = await Promise.all([
    transaction.objectStore("boards").get(id),
    transaction.objectStore("parts").getAll(recordsOf(id)),
  ]);
  return entry && { stamps: entry.stamps, value: joinParts(parts) };
}

/** Gives the stamps of what it wrote, or undefined where that would overwrite what another tab did. */
export async function writeChange({ id, writer, name, stamps, parts }: Change): Promise<Stamps | undefined> {
  const transaction = (await database()).transaction(["boards", "parts"], "readwrite");
  const write = async (): Promise<Stamps | undefined> => {
    const entry = await transaction.objectStore("boards").get(id);
    const stored = entry?.stamps ?? {};
    const isSeen = (part: string): boolean =>
      stored[part] === stamps[part] || stored[part]?.startsWith(writer) === true;
    // A newer Callboard may have migrated the record.
    if (![...Object.keys(parts), "version"].every(isSeen)) return undefined;
    const written = Object.fromEntries(Object.keys(parts).map((part) => [part, writer + newId()]));
    await Promise.all([
      ...Object.entries(parts).map(([part, value]) =>
        transaction.objectStore("parts").put(value, [id, part]),
      ),
      transaction.objectStore("boards").put({
        id,
        name: parts.name || !entry ? name : entry.name,
        updatedAt: Date.now(),
        stamps: { ...stored, ...written },
      }),
    ]);
    return written;
  };
  const [written] = await Promise.all([write(), transaction.done]);
  return written;
}

export async function deleteRecord(id: string): Promise<void> {
  const transaction = (await database()).transaction(["boards", "parts", "trials"], "readwrite");
  await Promise.all([
    transaction.objectStore("boards").delete(id),
    transaction.objectStore("parts").delete(recordsOf(id)),
    transaction.objectStore("trials").delete(recordsOf(id)),
    transaction.done,
  ]);
}
