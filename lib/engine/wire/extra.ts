import { describeFault, parseJson } from "../json/parse";
import { isObject, type JsonObject } from "../json/value";
import { fail, type Outcome, ok } from "../outcome";

const BUILT_FIELDS = ["messages", "input", "tools", "model", "tool_choice"];

export function readExtra(text: string): Outcome<JsonObject> {
  if (!text.trim()) return ok({});
  const parsed = parseJson(text);
  if (!parsed.ok) return fail(`The extra request fields are broken at ${describeFault(parsed.error)}`);
  const extra = parsed.value;
  if (!isObject(extra)) return fail("The extra request fields must be one JSON object.");
  const built = BUILT_FIELDS.find((field) => Object.hasOwn(extra, field));
  return built
    ? fail(`The extra request fields cannot set "${built}", which has a control of its own.`)
    : ok(extra);
}
