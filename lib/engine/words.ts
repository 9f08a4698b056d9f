/** Loading the locale's rules takes a short command a noticeable time, and small numbers need none. */
export const formatCount = (count: number): string =>
  Number.isInteger(count) && count < 1000 ? String(count) : count.toLocaleString("en-US");

/** An estimate has "~" before it. */
export const formatMarked = (count: number, estimated: boolean): string =>
  `${estimated ? "~" : ""}${formatCount(count)}`;

/** "1 tool", "2 tools". */
export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Never cuts a character in two: some servers refuse a lone surrogate. */
export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

export const listed = (names: Iterable<string>): string => clip([...names].join(", "), 200);

/** Whatever the case of either. */
export const contains = (text: string, part: string): boolean =>
  text.toLowerCase().includes(part.toLowerCase());

export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
