import { customAlphabet } from "nanoid";

/** Nine letters or digits, which is also the one form of call id that every provider takes. */
export const newId: () => string = customAlphabet(
  "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
  9,
);

/** The same nine letters or digits for the same text (FNV-1a, twice). Not for secrets. */
export function fingerprint(text: string): string {
  let high = 0x811c9dc5;
  let low = 0x1b873593;
  for (let i = 0; i < text.length; i++) {
    high = Math.imul(high ^ text.charCodeAt(i), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(i), 0x5bd1e995);
  }
  return ((high >>> 0) * 2 ** 14 + (low >>> 18)).toString(36).padStart(9, "0");
}
