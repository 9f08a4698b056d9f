import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../../json/value";
import { type FieldFault, validate } from "../../schema/validate";
import { among } from "../repairs/keywords";
import { referredTo } from "../subject";

const isPlain = among(`type nullable enum const required minimum maximum exclusiveMinimum exclusiveMaximum
  minLength maxLength minItems maxItems`);

/** Without a repeated group, and with few repetitions or choices, a pattern is quick on a short text. */
const isQuick = (pattern: string): boolean =>
  !/\)[*+{]|\\[1-9k]/.test(pattern) && (pattern.match(/[*+?|]|\{\d+,/g)?.length ?? 0) <= 3;

/**
 * The faults that a value surely has. It is judged by a looser copy of the schema, of bounded size and with no
 * slow pattern, since the linter runs where nothing can terminate it.
 */
export function rejections(schema: JsonObject, value: Json, root: JsonObject): FieldFault[] {
  const text = stringifyJson(value);
  let budget = 50;
  const loosened = (part: Json | undefined): JsonObject => {
    if (!isObject(part) || --budget < 0) return {};
    const kept = Object.fromEntries(
      Object.entries(part).filter(([keyword, rule]) => isPlain(keyword) && asArray(rule).length <= 1000),
    );
    const branches = asArray(part.anyOf ?? part.oneOf);
    const target = referredTo(root, part);
    const parts = [...(target ? [target] : []), ...asArray(part.allOf).slice(0, budget)];
    if (text.length <= 100 && part.pattern && isQuick(asText(part.pattern))) kept.pattern = part.pattern;
    if (part.nullable === true) return kept;
    if (parts.length > 0) kept.allOf = parts.map(loosened);
    if (branches.length > 0 && branches.length < budget) kept.anyOf = branches.map(loosened);
    if (text.includes("[") && !part.prefixItems) kept.items = loosened(part.items);
    if (text.includes("{")) {
      const fields = Object.entries(asObject(part.properties)).slice(0, Math.max(0, budget));
      kept.properties = Object.fromEntries(fields.map(([name, field]) => [name, loosened(field)]));
    }
    return kept;
  };
  const faults = validate(stringifyJson(loosened(schema)), text);
  return faults.ok ? faults.value : [];
}
