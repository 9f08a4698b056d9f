import { newId } from "../id";

// JSON.stringify cannot emit raw digits on Node 20, so they pass through it as marked strings.
const MARK = `exact-${newId()}${newId()}:`;
const MARKED = new RegExp(`"${MARK}([^"]+)"`, "g");

/** A number that a double would round, kept as it was written. */
export class ExactNumber {
  constructor(readonly text: string) {}
  toJSON(): string {
    return MARK + this.text;
  }
  toString(): string {
    return this.text;
  }
}

export type Json = null | boolean | number | ExactNumber | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };
export type JsonPath = (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber)
  );
}

// Tolerant readers, for data whose shape somebody else decides.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" || value instanceof ExactNumber ? Number(value) : undefined;

/** Use this instead of JSON.stringify wherever the value came from parseJson. */
export function stringifyJson(value: unknown, indent?: number): string {
  const spaces = indent ? indent * levelsIn(value, 0) : 0;
  // Indents would make a crowded list at level 100 a hundred times as long.
  const isSwamped = spaces > 2 ** 16 && spaces > 5 * JSON.stringify(value).length;
  return JSON.stringify(value, null, isSwamped ? 0 : indent).replace(MARKED, "$1");
}

/** The sum of the depths of every value. */
function levelsIn(value: unknown, depth: number): number {
  let sum = depth;
  if (typeof value === "object") for (const member of membersOf(value)) sum += levelsIn(member, depth + 1);
  return sum;
}

/** A list's items, or an object's values. */
export const membersOf = (value: unknown): unknown[] =>
  isObject(value) ? Object.values(value) : asArray(value);

/** The same text for equal values, whatever their key order. */
export function canonicalJson(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return stringifyJson(value ?? null);
  const entries = Object.keys(value).sort();
  return `{${entries.map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`).join(",")}}`;
}

export const toPointer = (path: JsonPath): string =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

export const fromPointer = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root;
  for (const key of path) {
    if (!(isObject(value) || Array.isArray(value)) || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}
