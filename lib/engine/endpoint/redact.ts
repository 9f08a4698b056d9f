import type { Endpoint } from "./endpoint";

export const REDACTED = "[redacted]";

/** Anything shorter is a placeholder such as "none", and would turn up in ordinary text. */
const MIN_SECRET_LENGTH = 8;
const HARMLESS_HEADER = /referer|title|version|beta|accept|content-type|user-agent/i;

export function secretsOf({ key, headers }: Pick<Endpoint, "key" | "headers">): string[] {
  const values = Object.entries(headers).flatMap(([name, value]) =>
    HARMLESS_HEADER.test(name) ? [] : [value],
  );
  return [key, ...values]
    .map((value) => value.trim().replace(/^(Bearer|Basic) +/i, ""))
    .filter((value) => value.length >= MIN_SECRET_LENGTH);
}

/** A copy of plain data with every secret removed from every string. */
export function redact<Value>(value: Value, secrets: string[]): Value {
  if (secrets.length === 0) return value;
  const clean = (item: unknown): unknown => {
    if (typeof item === "string")
      return secrets.reduce((text, secret) => text.replaceAll(secret, REDACTED), item);
    if (Array.isArray(item)) return item.map(clean);
    if (typeof item !== "object" || item === null) return item;
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, clean(inner)]));
  };
  return clean(value) as Value;
}
