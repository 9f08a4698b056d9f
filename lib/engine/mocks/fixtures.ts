import type { Fixture, Tool } from "../board/format";
import { describeFault, parseJson, tryParseJson } from "../json/parse";
import { canonicalJson, isObject, type Json, type JsonObject, valueAt } from "../json/value";

/** An object matches on the fields that it lists. Anything else must be equal. */
export function matches(expected: Json | undefined, actual: Json | undefined): boolean {
  if (!isObject(expected)) return actual !== undefined && canonicalJson(expected) === canonicalJson(actual);
  return (
    isObject(actual) &&
    Object.entries(expected).every(([key, value]) => matches(value, valueAt(actual, [key])))
  );
}

type Matcher = Pick<Fixture, "when">;

const isDefault = ({ when }: Matcher): boolean => /^\s*(\{\s*\}\s*)?$/.test(when);

/** The entries whose `when` matches these arguments, or else the defaults. */
export function fittingEntries<Entry extends Matcher>(entries: Entry[], args: JsonObject): Entry[] {
  const close = entries.filter(
    (entry) => !isDefault(entry) && matches(tryParseJson(entry.when) ?? null, args),
  );
  return close.length > 0 ? close : entries.filter(isDefault);
}

/** Why a fixture can never match. */
export function fixtureProblem(fixture: Fixture): string | undefined {
  if (isDefault(fixture)) return undefined;
  const when = parseJson(fixture.when);
  if (!when.ok) return `Broken at ${describeFault(when.error)}`;
  return isObject(when.value) ? undefined : "Write the arguments to match as a JSON object.";
}

/** A saved answer goes first, and replaces one for the same arguments. */
export function withFixture(fixtures: Fixture[], saved: Fixture): Fixture[] {
  const key = (fixture: Fixture): string =>
    canonicalJson(tryParseJson(fixture.when) ?? (isDefault(fixture) ? {} : fixture.when));
  return [saved, ...fixtures.filter((fixture) => key(fixture) !== key(saved))];
}

export type Mock = { kind: "fixture"; text: string } | { kind: "handler"; source: string };

/** What can answer these arguments for the tool. One that is answered by hand offers either. */
export function mockFor(tool: Tool, args: JsonObject): Mock | undefined {
  const fixture = tool.answer === "handler" ? undefined : fittingEntries(tool.fixtures, args)[0];
  if (fixture) return { kind: "fixture", text: fixture.result };
  return tool.answer !== "fixtures" && tool.handler.trim()
    ? { kind: "handler", source: tool.handler }
    : undefined;
}
