import type { CountTokens } from "./estimate";

/** Counts on this thread. The vocabulary loads with the first count. */
export const countLazily: CountTokens = async (texts) => (await import("./tokenizer")).countEach(texts);
