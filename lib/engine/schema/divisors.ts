import { asText, isObject, type Json } from "../json/value";
import { type SchemaNode, walkSchema } from "./walk";

const WHOLE_SCHEMA = /^#(\/(\$defs|definitions)\/[^/]+)?$/;

/** Each `multipleOf` in a schema, with the parts of a value that it may apply to. */
export function divisorsIn(schema: Json, value: Json): { divisor: Json; reach: Json[] }[] {
  const nodes = walkSchema(schema);
  // A reference into a field lends that field's rules to others.
  const isTangled = nodes.some(({ schema: { $ref, $dynamicRef } }) =>
    [$ref, $dynamicRef].some((ref) => ref !== undefined && !WHOLE_SCHEMA.test(asText(ref))),
  );
  return nodes.flatMap((node) => {
    const divisor = node.schema.multipleOf;
    const field = isTangled ? undefined : fieldOf(node);
    if (divisor === undefined) return [];
    return { divisor, reach: field === undefined ? [value] : fieldsNamed(field, value) };
  });
}

const fieldOf = ({ keyword, path, parent }: SchemaNode): string | undefined =>
  keyword === "properties" ? String(path.at(-1)) : parent && fieldOf(parent);

function fieldsNamed(name: string, json: Json | undefined): Json[] {
  if (Array.isArray(json)) return json.flatMap((item) => fieldsNamed(name, item));
  if (!isObject(json)) return [];
  return Object.entries(json).flatMap(([key, item = null]) =>
    key === name ? [item] : fieldsNamed(name, item),
  );
}
