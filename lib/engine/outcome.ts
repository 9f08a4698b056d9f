/** Expected failures are values. An exception means a bug. */
export type Outcome<Value, Problem = string> = { ok: true; value: Value } | { ok: false; error: Problem };

export const ok = <Value>(value: Value): { ok: true; value: Value } => ({ ok: true, value });
export const fail = <Problem>(error: Problem): { ok: false; error: Problem } => ({ ok: false, error });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
