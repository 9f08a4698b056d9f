import {
  asArray,
  asObject,
  asText,
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
} from "../../json/value";
import { resolveRef, type SchemaNode, typesOf, valuesOf, walkSchema } from "../../schema/walk";
import { nameOf, type Repair, show } from "../rule";
import { isDefinitions, referredTo, type Subject } from "../subject";
import { copy, put, renameKeyword, replaceKey } from "./objects";

/** Keywords that allow or forbid nothing. */
export const ANNOTATIONS = new Set(
  `title description default examples example deprecated readOnly writeOnly $comment $schema $id $anchor
   discriminator propertyOrdering`.split(/\s+/),
);

/** Each part is merged with all before it, so the cost grows with the square of their number. */
export const MAX_MERGED_PARTS = 100;

const agree = (a: Json | undefined, b: Json | undefined): boolean =>
  a === undefined || b === undefined || canonicalJson(a) === canonicalJson(b);

/** A closed object forbids what the other part declares, which their merger would allow. */
function forbidsFieldsOf(closed: JsonObject, other: JsonObject): boolean {
  const own = asObject(closed.properties);
  return (
    (closed.additionalProperties ?? true) !== true &&
    Object.keys(asObject(other.properties)).some((name) => !Object.hasOwn(own, name))
  );
}

/** One schema that means both, where joining their keywords does that. The annotations of `outer` win. */
function merge(outer: JsonObject, inner: JsonObject): JsonObject | undefined {
  if (forbidsFieldsOf(outer, inner) || forbidsFieldsOf(inner, outer)) return undefined;
  const merged = { ...outer };
  for (const [keyword, value] of Object.entries(inner)) {
    const own = Object.hasOwn(outer, keyword) ? outer[keyword] : undefined;
    if (own === undefined) put(merged, keyword, value);
    else if (keyword === "required") merged.required = [...new Set([...asArray(own), ...asArray(value)])];
    else if (keyword === "properties" && isObject(own) && isObject(value)) {
      const clash = Object.keys(own).some(
        (name) => Object.hasOwn(value, name) && !agree(own[name], value[name]),
      );
      if (clash) return undefined;
      merged.properties = { ...own, ...value };
    } else if (!ANNOTATIONS.has(keyword) && !agree(own, value)) return undefined;
  }
  return merged;
}

/** The schema with what its reference points at in place of it, if the two can be joined. */
function dereferenced(schema: JsonObject, tool: Subject): JsonObject | undefined {
  if (schema.$ref === undefined) return schema;
  const target = referredTo(tool.root, schema);
  const inner = target && tool.canInline(target) && dereferenced(target, tool);
  if (!inner) return undefined;
  const { $ref, ...own } = schema;
  const { $id, $anchor, ...body } = inner;
  return merge(own, Object.fromEntries(Object.entries(body).filter(([keyword]) => !isDefinitions(keyword))));
}

/** Takes from `merged` what it adds to the schema, in the place of `keyword`. */
function absorb(schema: JsonObject, keyword: string, merged: JsonObject): void {
  const added = Object.entries(merged).filter(([key, value]) => value !== schema[key]);
  replaceKey(schema, keyword, copy(Object.fromEntries(added)));
}

export function inlineReference({ schema }: SchemaNode, tool: Subject): Repair | undefined {
  if (!dereferenced(schema, tool)) return undefined;
  const inline = (object: JsonObject): void => {
    const merged = object.$ref === undefined ? undefined : dereferenced(object, tool);
    if (!merged) return;
    const held = new Set(walkSchema(object).map((node) => node.schema));
    absorb(object, "$ref", merged);
    for (const node of walkSchema(object)) if (!held.has(node.schema)) inline(node.schema);
  };
  return { title: `Write ${show(schema.$ref)} out in place`, apply: inline };
}

/** For a schema that contains itself, and so cannot be written out. The repair is of the root. */
export function moveToDefinitions({ schema }: SchemaNode, tool: Subject): Repair | undefined {
  const ref = asText(schema.$ref);
  const target = referredTo(tool.root, schema);
  if (!target || !tool.loops(target) || !isObject(tool.root.$defs ?? {})) return undefined;
  const stem = ref.replace(/(?:\/(?:items|anyOf|oneOf|\d+))+$/, "").replace(/^.*\/|\W/g, "") || "node";
  return {
    title: `Move ${show(ref)} into "$defs"`,
    apply(root) {
      const moved = resolveRef(root, ref);
      const nodes = walkSchema(root);
      if (!isObject(moved) || !nodes.some((node) => node.schema.$ref === ref)) return;
      const definitions = asObject(root.$defs);
      let name = stem;
      for (let count = 2; Object.hasOwn(definitions, name); count++) name = `${stem}${count}`;
      for (const { schema: other } of nodes) {
        const old = asText(other.$ref);
        if (`${old}/`.startsWith(`${ref}/`)) other.$ref = `#/$defs/${name}${old.slice(ref.length)}`;
      }
      put(definitions, name, { ...moved });
      for (const keyword of Object.keys(moved)) delete moved[keyword];
      moved.$ref = `#/$defs/${name}`;
      root.$defs = definitions;
    },
  };
}

/** The schema with the parts of its `allOf`, and of theirs, merged into it. */
function flattened(
  { allOf = [], ...own }: JsonObject,
  tool: Subject,
  keepsReference = false,
): JsonObject | undefined {
  if (!Array.isArray(allOf) || allOf.length > MAX_MERGED_PARTS) return undefined;
  return allOf.reduce<JsonObject | undefined>((sum, part) => {
    const whole = sum && isObject(part) && (keepsReference ? part : dereferenced(part, tool));
    const inner = whole && flattened(whole, tool);
    return sum && inner ? merge(sum, inner) : undefined;
  }, own);
}

export function mergeAllOf(node: SchemaNode, tool: Subject): Repair | undefined {
  // Pydantic wraps a reference in an "allOf" to give it a description.
  const isWrapper =
    node.parent !== undefined &&
    asArray(node.schema.allOf).length === 1 &&
    Object.keys(node.schema).every((key) => key === "allOf" || ANNOTATIONS.has(key));
  if (!flattened(node.schema, tool, isWrapper)) return undefined;
  return {
    title: `Merge the parts of "allOf" in ${nameOf(node)}`,
    apply(schema) {
      const whole = flattened(schema, tool, isWrapper);
      if (whole) absorb(schema, "allOf", whole);
    },
  };
}

export function oneOfToAnyOf({ schema }: SchemaNode, tool: Subject): Repair | undefined {
  if (schema.anyOf !== undefined) return undefined;
  const branches = asArray(schema.oneOf).map(
    (branch) => referredTo(tool.root, asObject(branch)) ?? asObject(branch),
  );
  const changesMeaning = "A value that fits several branches is now allowed.";
  return { ...renameKeyword("oneOf", "anyOf"), ...(!areDisjoint(branches) && { changesMeaning }) };
}

/** Whether the branches differ in type, in value, or in the value of one required tag. */
function areDisjoint(branches: JsonObject[]): boolean {
  const valueTexts = (schema: JsonObject): string[] => valuesOf(schema).map(canonicalJson);
  const differIn = (marksOf: (branch: JsonObject) => string[]): boolean => {
    const marks = branches.map(marksOf);
    return marks.every((own) => own.length > 0) && new Set(marks.flat()).size === marks.flat().length;
  };
  const tagOf = (name: Json) => (branch: JsonObject) =>
    branch.type === "object" && asArray(branch.required).includes(name)
      ? valueTexts(asObject(asObject(branch.properties)[String(name)]))
      : [];
  return (
    differIn((branch) => typesOf(branch).map((type) => (type === "integer" ? "number" : type))) ||
    differIn(valueTexts) ||
    asArray(branches[0]?.required)
      .slice(0, 20)
      .some((name) => typeof name === "string" && differIn(tagOf(name)))
  );
}
