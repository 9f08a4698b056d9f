import RandExp from "randexp";
import { asArray, asNumber, asObject, asText, type Json, type JsonObject } from "../json/value";
import { resolveRef, typesOf } from "./walk";

const FORMAT_SAMPLES: Record<string, string> = {
  date: "2027-01-01",
  time: "12:00:00Z",
  "date-time": "2027-01-01T12:00:00Z",
  duration: "P1D",
  email: "someone@example.com",
  hostname: "example.com",
  uri: "https://example.com/",
  url: "https://example.com/",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
};

/** A schema with its references followed, and a union narrowed to its first branch that is not null. */
export function concrete(value: Json | undefined, root: JsonObject, depth = 0): JsonObject {
  const { $ref, anyOf, oneOf, allOf, ...own } = asObject(value);
  const branch = asArray(anyOf ?? oneOf).find((option) => asObject(option).type !== "null");
  const parts = [
    typeof $ref === "string" ? resolveRef(root, $ref) : undefined,
    branch,
    ...asArray(allOf).slice(0, 4),
  ];
  let merged: JsonObject = own;
  for (const part of depth > 3 ? [] : parts.filter((given) => given !== undefined)) {
    const inner = concrete(part, root, depth + 1);
    const properties = { ...asObject(inner.properties), ...asObject(merged.properties) };
    const required = [...new Set([...asArray(inner.required), ...asArray(merged.required)])];
    merged = { ...inner, ...merged, ...(Object.keys(properties).length > 0 && { properties, required }) };
  }
  return merged;
}

export const mainType = (schema: JsonObject): string =>
  typesOf(schema).find((type) => type !== "null") ??
  (schema.properties ? "object" : schema.type ? "null" : "string");

/** A plain value that fits the schema, the same each time. `budget` bounds a recursive one. */
export function sampleValue(
  value: Json | undefined,
  root: JsonObject,
  name = "text",
  budget = { nodes: 500 },
): Json {
  const schema = concrete(value, root);
  const given = schema.const ?? asArray(schema.examples)[0] ?? schema.default ?? asArray(schema.enum)[0];
  if (given !== undefined) return given;
  if (--budget.nodes < 0) return null;
  switch (mainType(schema)) {
    case "object": {
      const properties = asObject(schema.properties);
      const keys = asArray(schema.required).map(asText);
      return Object.fromEntries(keys.map((key) => [key, sampleValue(properties[key], root, key, budget)]));
    }
    case "array": {
      const length = Math.min(asNumber(schema.minItems) ?? (budget.nodes > 480 ? 1 : 0), 20);
      const tuple = asArray(schema.prefixItems ?? schema.items);
      return Array.from({ length: tuple.length || length }, (_, i) =>
        sampleValue(tuple[i] ?? schema.items, root, name, budget),
      );
    }
    case "integer":
    case "number":
      return sampleNumber(schema);
    case "boolean":
      return false;
    case "null":
      return null;
    default:
      return sampleText(schema, name);
  }
}

export function sampleArguments(fn: JsonObject): Json {
  const schema = { type: "object", ...asObject(fn.parameters) };
  return sampleValue(schema, schema);
}

function sampleNumber(schema: JsonObject): number {
  const step = asNumber(schema.multipleOf) || 1;
  const above = asNumber(schema.exclusiveMinimum);
  const below = asNumber(schema.exclusiveMaximum);
  const low = asNumber(schema.minimum) ?? (above === undefined ? -Infinity : above + step);
  const high = asNumber(schema.maximum) ?? (below === undefined ? Infinity : below - step);
  if (low > high) return ((above ?? low) + (below ?? high)) / 2;
  return Math.min(high, Math.ceil(Math.max(low, 1) / step) * step);
}

function sampleText(schema: JsonObject, name: string): string {
  const format = asText(schema.format);
  const known = Object.hasOwn(FORMAT_SAMPLES, format)
    ? FORMAT_SAMPLES[format]
    : patternSample(asText(schema.pattern));
  const length = Math.min(asNumber(schema.minLength) ?? 0, 1000);
  return known ?? `example ${name}`.padEnd(length, ".").slice(0, asNumber(schema.maxLength));
}

/** A string that fits the pattern, built without running it: a user's pattern can hang a matcher. */
export function patternSample(pattern: string): string | undefined {
  if (!pattern || pattern.length > 500) return undefined;
  const counts = [...pattern.matchAll(/\{(\d+)/g)].map((match) => Math.max(1, Number(match[1])));
  const longest = pattern.includes("){") ? counts.reduce((a, b) => a * b, 1) : Math.max(0, ...counts);
  // Back-references can double a sample's length again and again.
  if (longest > 2000 || /\\[1-9]/.test(pattern)) return undefined;
  try {
    const generator = new RandExp(pattern);
    generator.randInt = (from) => from;
    return generator.gen() || undefined;
  } catch {
    return undefined;
  }
}
