import type { Board, Failure } from "../board/format";
import type { Sandbox } from "../sandbox/sandbox";
import type { CountTokens } from "../tokens/estimate";
import type { ExchangeOptions, RawEvent } from "../wire/exchange";
import type { Connection } from "../wire/transport";

/** What the loop is doing, which the board does not hold. */
export type Activity = {
  /** The turn whose reply is awaited, and the wait before its next attempt. */
  request?: { turnId: string; retry?: { failure: Failure; at: number; attempt: number } };
  /** Calls whose results are not yet let through. */
  running: ReadonlySet<string>;
};

/** Everything that the loop does to the world. The page, the command line and tests each pass their own. */
export type Effects = {
  read(): Board;
  update(change: (board: Board) => Board): void;
  connection(): Connection;
  sandbox: Sandbox;
  countTokens: CountTokens;
  retries: number;
  signal: AbortSignal;
  onActivity?(activity: Activity): void;
  onProgress?: ExchangeOptions["onProgress"];
  onEvents?(turnId: string, events: RawEvent[]): void;
};
