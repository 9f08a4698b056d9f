const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

/** `fallback` goes in front of a text with no usable first word. */
export function snakeCase(text: string, fallback: string): string {
  const words = wordsOf(text);
  return (/^[a-z]/.test(words[0] ?? "") ? words : [fallback, ...words]).join("_");
}

export const camelCase = (text: string, fallback: string): string =>
  snakeCase(text, fallback).replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (text: string, fallback: string): string =>
  camelCase(text, fallback).replace(/^./, (letter) => letter.toUpperCase());

export type Claim = (wanted: string) => string;

/** Hands out identifiers, each once, and none that `reserved` holds as a word. */
export function namespace(reserved: string): Claim {
  const taken = new Set(reserved.match(/\w+/g));
  const counts = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    while (taken.has(name)) {
      const count = (counts.get(wanted) ?? 1) + 1;
      counts.set(wanted, count);
      name = `${wanted}${count}`;
    }
    taken.add(name);
    return name;
  };
}
