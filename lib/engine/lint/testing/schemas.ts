// Generators of schemas, sound and unsound, and of values to judge by them.
import fc from "fast-check";
import { KEYWORD_SHAPES } from "../../schema/keywords";

const name = fc.constantFrom("a", "b", "c");
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const fields = (key, value, maxKeys) => fc.dictionary(key, value, { maxKeys, noNullPrototype: true });
const is = fc.constant;
const small = fc.integer({ min: 0, max: 3 });
const scalar = fc.constantFrom(null, true, 0, 1, 2, 3, 1.5, "", "a", "b", "12", "a1");

export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    scalar,
    scalar,
    fc.array(tie("value"), { maxLength: 2 }),
    fields(name, tie("value"), 3),
  ),
}));

const leaf = fc.oneof(
  some(
    { type: is("string") },
    { minLength: small, pattern: fc.constantFrom("^\\d+$", "a", "^(?!a)", "^[\\w-.]$") },
  ),
  some(
    { type: fc.constantFrom("integer", "number") },
    { exclusiveMinimum: small, maximum: small, description: is("A count.") },
  ),
  some({ type: fc.subarray(["string", "integer", "boolean", "null"], { minLength: 1 }) }, {}),
  some(
    { enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }) },
    { type: fc.constantFrom("string", "integer") },
  ),
  some({ const: scalar }, {}),
);

const objectOf = (inner) =>
  fields(name, inner, 3).chain((properties) =>
    some(
      { type: is("object"), properties: is(properties) },
      { required: fc.subarray(Object.keys(properties)), additionalProperties: fc.boolean() },
    ),
  );

const { schema } = fc.letrec((tie) => {
  const inner = tie("schema");
  const list = fc.array(inner, { minLength: 1, maxLength: 2 });
  return {
    schema: fc.oneof(
      { maxDepth: 2 },
      leaf,
      leaf,
      objectOf(inner),
      some({ type: is("array") }, { items: inner, uniqueItems: fc.boolean(), prefixItems: list }),
      ...["anyOf", "oneOf", "allOf"].map((keyword) => some({ [keyword]: list }, {})),
      some({ $ref: fc.constantFrom("#/$defs/leaf", "#/$defs/object") }, { description: is("A reference.") }),
    ),
  };
});

/** Valid JSON Schema, which each target refuses in its own ways. */
export const soundSchema = fc
  .tuple(objectOf(schema), leaf, objectOf(leaf))
  .map(([root, leaf, object]) => ({ ...root, $defs: { leaf, object } }));

const keyword = fc.oneof(
  fc.constantFrom(
    ...KEYWORD_SHAPES.keys(),
    "nullable",
    "x-mcp-header",
    "requird",
    "__proto__",
    "toString",
    "a",
    "0",
  ),
  fc.constantFrom(
    "type",
    "properties",
    "items",
    "required",
    "$ref",
    "anyOf",
    "oneOf",
    "allOf",
    "enum",
    "default",
    "$defs",
    "a",
  ),
);
const word = fc.constantFrom(
  ..."object array string integer null dict any STRING constructor # #/$defs/a #/properties/a #/% #/items (a+)+$ \\p{L} [ a 1".split(
    " ",
  ),
);

/** Keywords with any value in any place. */
export const { wildSchema } = fc.letrec((tie) => {
  const any = fc.oneof(
    { maxDepth: 4 },
    word,
    word,
    scalar,
    tie("wildSchema"),
    tie("wildSchema"),
    fc.array(fc.oneof({ maxDepth: 4 }, word, tie("wildSchema")), { maxLength: 3 }),
  );
  return { wildSchema: fields(keyword, any, 4) };
});

/** A sound schema with stray keywords put into some of its objects. */
export const damagedSchema = fc
  .tuple(soundSchema, fc.array(fc.tuple(fc.nat(), wildSchema), { maxLength: 3 }))
  .map(([sound, damage]) => {
    const objects = [];
    const copy = JSON.parse(JSON.stringify(sound), (_, item) => {
      if (item?.constructor === Object) objects.push(item);
      return item;
    });
    for (const [index, stray] of damage) Object.assign(objects[index % objects.length], stray);
    return copy;
  });
