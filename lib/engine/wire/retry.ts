import type { Failure } from "../board/format";
import { type Exchange, hasBegun } from "./exchange";

/** A longer wait is the user's decision. */
const MAX_WAIT_MS = 60_000;

/** How long to wait before trying again, or undefined where that cannot help or could be paid for twice. */
export function retryDelay({ failure, reply }: Exchange, retriesSoFar: number): number | undefined {
  if (!failure || hasBegun(reply) || !mayPass(failure)) return undefined;
  const wait = failure.retryAfterMs ?? 1000 * 2 ** retriesSoFar;
  return wait <= MAX_WAIT_MS ? wait : undefined;
}

// Groq's 413 is a request too large for the plan's rate, however long one waits.
const mayPass = ({ kind, status }: Failure): boolean =>
  kind === "server" || kind === "network" || (kind === "rate_limit" && status !== 413) || status === 408;
