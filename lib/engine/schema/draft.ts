import { describeFault, parseJson } from "../json/parse";
import { asArray, isObject, type Json, type JsonObject } from "../json/value";
import { MAX_DEPTH } from "../limits";
import { fail, type Outcome, ok } from "../outcome";
import { typesOfValues } from "./keywords";

/** A level of the example takes two in its schema, and the tool around that takes a few. */
const MAX_EXAMPLE_DEPTH = MAX_DEPTH / 2 - 2;

/** Only formats that both strict modes take, and only in forms that cannot be anything else. */
const FORMATS: Record<string, RegExp> = {
  date: /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/,
  "date-time":
    /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:\.\d+)?(?:Z|[+-][01]\d:[0-5]\d)$/,
  email: /^\w+(?:[.+-]\w+){0,9}@(?:[a-z\d]+[.-]){0,9}[a-z\d]+\.[a-z]{2,20}$/i,
  uuid: /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
};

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
  const [format] = Object.entries(FORMATS).find(([, form]) => texts.every((text) => form.test(text))) ?? [];
  return {
    type: types.length === 1 ? types[0] : types,
    ...(texts.length > 0 && format && { format }),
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
