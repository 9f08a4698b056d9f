import leven from "leven";

const plain = (word: string): string => word.toLowerCase().replace(/[-_$\s]/g, "");
const letters = (word: string): string => [...word].sort().join("");

/** The one of `known` that `word` is a slip for. Short words get less room, since most are near another. */
export function nearest(word: string, known: string[]): string | undefined {
  if (word.length > 64) return undefined;
  const written = plain(word);
  const room = written.length >= 8 ? 2 : written.length >= 4 ? 1 : 0;
  let best: { word: string; distance: number } | undefined;
  for (const candidate of known) {
    const meant = plain(candidate);
    if (Math.abs(meant.length - written.length) > room) continue;
    const edits = leven(written, meant);
    // Two swapped letters are one slip.
    const distance = edits === 2 && letters(written) === letters(meant) ? 1 : edits;
    if (distance <= room && distance < (best?.distance ?? Infinity)) best = { word: candidate, distance };
  }
  return best?.word;
}
