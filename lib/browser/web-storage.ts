/** `tab` lasts until the tab closes. Where storage is full or denied, a value is simply not kept. */
type Lifetime = "tab" | "browser";

const PREFIX = "callboard.";
const area = (lifetime: Lifetime): Storage => (lifetime === "tab" ? sessionStorage : localStorage);

export function recall<Value>(lifetime: Lifetime, key: string): Value | undefined {
  try {
    return JSON.parse(area(lifetime).getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeping undefined removes the key. */
export function keep(lifetime: Lifetime, key: string, value: unknown): boolean {
  try {
    if (value === undefined) area(lifetime).removeItem(PREFIX + key);
    else area(lifetime).setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(group: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + group) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}
