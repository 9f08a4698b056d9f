import { format } from "@cfworker/json-schema";
import { describeFault, parseJson } from "../json/parse";
import { asArray, isObject, type Json, type JsonObject } from "../json/value";
import { MAX_DEPTH } from "../limits";
import { fail, type Outcome, ok } from "../outcome";
import { typesOfValues } from "./keywords";

/** A level of the example takes two in its schema, and the tool around that takes a few. */
const MAX_EXAMPLE_DEPTH = MAX_DEPTH / 2 - 2;

/** Only formats that both strict modes take. */
const FORMATS = ["date", "date-time", "email", "uuid"];

const hasFormat = (text: string, name: string): boolean => text.length < 100 && format[name]?.(text) === true;

/** A parameters schema that the example fits. What the example does not show is left open. */
export function draftSchema(exampleText: string): Outcome<JsonObject> {
  const example = parseJson(exampleText, MAX_EXAMPLE_DEPTH);
  if (!example.ok) return fail(`The example cannot be read at ${describeFault(example.error)}`);
  if (!isObject(example.value)) return fail('Arguments are one JSON object, such as {"city": "Oslo"}.');
  return ok({ type: "object", properties: {}, ...describe([example.value]) });
}

/** One schema for all the values seen at one place, such as the items of a list. */
function describe(values: Json[]): JsonObject {
  if (values.every((value) => value === null)) return {};
  const types = typesOfValues(values);
  const texts = values.filter((value) => typeof value === "string");
  const shared = FORMATS.find((name) => texts.every((text) => hasFormat(text, name)));
  return {
    type: types.length === 1 ? types[0] : types,
    ...(texts.length > 0 && shared && { format: shared }),
    ...(types.includes("array") && { items: describe(values.flatMap(asArray)) }),
    ...describeFields(values.filter(isObject)),
  };
}

function describeFields(objects: JsonObject[]): JsonObject {
  const seen = new Map<string, Json[]>();
  for (const [name, value = null] of objects.flatMap((object) => Object.entries(object))) {
    const values = seen.get(name) ?? [];
    values.push(value);
    seen.set(name, values);
  }
  if (seen.size === 0) return {};
  return {
    properties: Object.fromEntries([...seen].map(([name, values]) => [name, describe(values)])),
    required: [...seen].flatMap(([name, values]) => (values.length === objects.length ? [name] : [])),
    additionalProperties: false,
  };
}
