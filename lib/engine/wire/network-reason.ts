/** What went wrong beneath HTTP. Node puts the reason in `cause`. */
export function networkReason(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? networkReason(inner) : error.message;
}
