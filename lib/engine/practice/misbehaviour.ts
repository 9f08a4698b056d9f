/** The ways the practice model can be told to go wrong. */
export const MISBEHAVIOURS = {
  "invalid-arguments": "Invalid arguments",
  "broken-json": "Broken JSON",
  "unknown-tool": "An unknown tool",
  "no-call": "No call",
  endless: "Endless repetition",
  "cut-stream": "A cut stream",
  "rate-limit": "A 429",
} as const;

export type Misbehaviour = keyof typeof MISBEHAVIOURS;

export const MISBEHAVIOUR_IDS = Object.keys(MISBEHAVIOURS) as Misbehaviour[];
