import { validate as evaluate, type OutputUnit } from "@cfworker/json-schema";
import { mayRound, parseExactly } from "../json/parse";
import {
  asArray,
  asObject,
  fromPointer,
  type Json,
  type JsonObject,
  stringifyJson,
  toPointer,
  valueAt,
} from "../json/value";
import { fail, messageOf, type Outcome, ok } from "../outcome";
import { clip } from "../words";
import { keywordFaults, typeOfValue } from "./keywords";
import { withStandIns } from "./stand-ins";
import { isSchema, resolveRef, typesOf, walkSchema } from "./walk";

/** `pointer` leads to the field at fault, or to where a missing one belongs. */
export type FieldFault = { pointer: string; message: string };

const MAX_FAULTS = 50;

/**
 * The faults of a value, or why the schema cannot judge it. Both arrive as JSON text.
 * A catastrophic `pattern` never returns, so call this where it can be terminated.
 */
export function validate(schemaText: string, valueText: string): Outcome<FieldFault[]> {
  const isPlain = !mayRound(schemaText) && !mayRound(valueText);
  const written = parseExactly(schemaText);
  const given = parseExactly(valueText);
  const doubles = isPlain ? ok([JSON.parse(schemaText), given]) : withStandIns(written, given);
  if (!doubles.ok) return doubles;
  const [schema, value] = doubles.value;
  if (!isSchema(schema)) return fail("The schema is not an object.");
  for (const node of walkSchema(schema)) {
    // A list under `items` is the tuple of older drafts, which the validator reads.
    const isTuple = (keyword: string): boolean => keyword === "items" && Array.isArray(node.schema.items);
    const fault = keywordFaults(node.schema, node.path).find(({ keyword }) => !isTuple(keyword));
    if (fault) return fail(`The schema is invalid at ${toPointer(fault.path)}: ${fault.message}`);
    adapt(node.schema);
  }
  try {
    // Indexing a schema costs more than judging a small value, and only keywords that start with $ need it.
    const index = schemaText.includes('"$') ? undefined : {};
    const { errors } = evaluate(value, schema, "2020-12", index, false);
    const units = withoutFollowers(leaves(errors.slice(0, 20 * MAX_FAULTS)));
    const faults = units.map((unit) => reword(unit, written, given));
    const distinct = new Map(faults.map((fault) => [fault.pointer + fault.message, fault]));
    return ok([...distinct.values()].slice(0, MAX_FAULTS));
  } catch (error) {
    return fail(
      `The schema cannot be used: ${messageOf(error)
        .split("\n")[0]
        ?.replace(/\s+Absolute URI.*/, "")}`,
    );
  }
}

/** Spells for the validator what providers accept and it does not. */
function adapt(schema: JsonObject): void {
  // Unicode mode refuses an escape that nothing needs, such as \_ or \@.
  if (typeof schema.pattern === "string") {
    schema.pattern = schema.pattern.replace(/\\(.)/g, (whole, char: string) =>
      /[ !"#%&',:;<=>@_`~-]/.test(char) ? `\\x${char.charCodeAt(0).toString(16)}` : whole,
    );
  }
  if (schema.nullable !== true) return;
  if (schema.type) schema.type = [...typesOf(schema), "null"];
  if (schema.enum) schema.enum = [...asArray(schema.enum), null];
  if (schema.anyOf) schema.anyOf = [...asArray(schema.anyOf), { type: "null" }];
}

/** Drops what only follows from another fault: all else about a value of the wrong type, and a faulty field's "not allowed". */
function withoutFollowers(units: OutputUnit[]): OutputUnit[] {
  const mistyped = new Set(
    units.filter(({ keyword }) => keyword === "type").map((unit) => unit.instanceLocation),
  );
  const faulty = units
    .filter(({ keyword }) => keyword !== "false")
    .map((unit) => `${unit.instanceLocation}/`);
  return units.filter(({ keyword, instanceLocation }) =>
    keyword === "false"
      ? !faulty.some((place) => place.startsWith(`${instanceLocation}/`))
      : keyword === "type" || !mistyped.has(instanceLocation),
  );
}

/** Keywords whose entry only says that something below it failed. */
const SUMMARIES = new Set(
  `properties patternProperties additionalProperties unevaluatedProperties items prefixItems additionalItems
   unevaluatedItems allOf if dependentSchemas $ref $dynamicRef $recursiveRef`.split(/\s+/),
);

const isUnion = (unit: OutputUnit): boolean => unit.keyword === "anyOf" || unit.keyword === "oneOf";

/** Drops the summaries. Of a union, keeps the one branch that has the value's type, else the union itself. */
function leaves(units: OutputUnit[]): OutputUnit[] {
  const kept: OutputUnit[] = [];
  for (let i = 0; i < units.length; i++) {
    const unit = units[i] as OutputUnit;
    if (!isUnion(unit)) {
      if (!SUMMARIES.has(unit.keyword)) kept.push(unit);
      continue;
    }
    const branches = new Map<string, OutputUnit[]>();
    let branch = "";
    for (let next = units[i + 1]; next; next = units[++i + 1]) {
      // A `false` schema reports no keyword location, and belongs with the entry before it.
      if (next.keywordLocation.startsWith(`${unit.keywordLocation}/`)) {
        branch = next.keywordLocation.slice(unit.keywordLocation.length).split("/")[1] ?? "";
      } else if (next.keyword !== "false") break;
      branches.set(branch, [...(branches.get(branch) ?? []), next]);
    }
    const near = [...branches.values()].filter(
      (entries) =>
        !entries.some(
          (entry) => entry.keyword === "type" && entry.instanceLocation === unit.instanceLocation,
        ),
    );
    kept.push(...(near.length === 1 && !matchesSeveral(unit) ? leaves(near[0] ?? []) : [unit]));
  }
  return kept;
}

const matchesSeveral = (unit: OutputUnit): boolean => unit.keyword === "oneOf" && !unit.error.includes("(0 ");
const pathOf = (location: string): string[] => fromPointer(decodeURIComponent(location.slice(1)));

function reword(unit: OutputUnit, root: Json, instance: Json): FieldFault {
  const path = pathOf(unit.instanceLocation);
  const missing = unit.keyword === "required" && /property "(.*)"\.$/s.exec(unit.error);
  if (missing) return { pointer: toPointer([...path, missing[1] ?? ""]), message: "is required" };
  const rule = pathOf(unit.keywordLocation).reduce<Json | undefined>((schema, key) => {
    const step = valueAt(schema, [key]);
    return key === "$ref" && typeof step === "string" ? resolveRef(root, step) : step;
  }, root);
  return { pointer: toPointer(path), message: phrase(unit, rule, valueAt(instance, path)) };
}

function phrase(unit: OutputUnit, rule: Json | undefined, value: Json | undefined): string {
  if (unit.keyword === "false") return "is not allowed";
  if (rule === undefined) return `breaks "${unit.keyword}": ${unit.error}`;
  const shown = clip(stringifyJson(rule), 200);
  const kind = typeOfValue(value).replace("integer", "number");
  const actual = kind === "number" && shown.includes("integer") ? value : withArticle(kind);
  const forms = asArray(rule).map((branch) => typesOf(asObject(branch)).join(" or "));
  const union = matchesSeveral(unit)
    ? "must match exactly one of the allowed forms, but matches several"
    : `matches none of the allowed forms${forms.every(Boolean) ? ` (${forms.join(", ")})` : ""}`;
  const phrases: Record<string, string> = {
    type: `must be ${[rule]
      .flat()
      .map((type) => withArticle(stringifyJson(type).slice(1, -1)))
      .join(" or ")}, not ${actual}`,
    enum: `must be one of ${shown.replace(/^\[|\]$/g, "").replaceAll('","', '", "')}`,
    const: `must be ${shown}`,
    pattern: `must match the pattern ${typeof rule === "string" ? rule : shown}`,
    format: `must have the format ${shown}`,
    minimum: `must be at least ${shown}`,
    maximum: `must be at most ${shown}`,
    exclusiveMinimum: `must be above ${shown}`,
    exclusiveMaximum: `must be below ${shown}`,
    multipleOf: `must be a multiple of ${shown}`,
    minLength: `must have a length of at least ${shown}`,
    maxLength: `must have a length of at most ${shown}`,
    minItems: `must have ${shown} or more items`,
    maxItems: `must have ${shown} or fewer items`,
    uniqueItems: "must not repeat an item",
    anyOf: union,
    oneOf: union,
  };
  return phrases[unit.keyword] ?? `breaks "${unit.keyword}": ${unit.error}`;
}

const withArticle = (type: string): string =>
  type === "null" ? type : `${/^[aio]/.test(type) ? "an" : "a"} ${type}`;
