import type { ModelTurn } from "../engine/board/format";
import type { RawEvent } from "../engine/wire/exchange";
import { database } from "./database";

export const KEPT_REPLIES = 200;

/** A copy of a turn, in a branch or in another board, has the same key. */
const keyOf = ({ at, parent }: ModelTurn): [number, string] => [at ?? 0, parent ?? ""];

/** Looking for old replies costs as much as storing a new one, so it is not done each time. */
const PRUNE_EVERY = 20;
let storedCount = 0;

export async function storeEvents(turn: ModelTurn, events: RawEvent[]): Promise<void> {
  const db = await database();
  await db.put("events", events, keyOf(turn));
  if (storedCount++ % PRUNE_EVERY > 0) return;
  const newestStale = (await db.getAllKeys("events")).at(-KEPT_REPLIES - 1);
  if (newestStale) await db.delete("events", IDBKeyRange.upperBound(newestStale));
}

export const readEvents = async (turn: ModelTurn): Promise<RawEvent[] | undefined> =>
  (await database()).get("events", keyOf(turn));

/** Makes room for what cannot be fetched again. */
export const evictEvents = async (): Promise<void> => (await database()).clear("events");
