// Reads schemas as the types that both languages can write.
import { asArray, asObject, isObject, type Json, type JsonObject } from "../../json/value";
import { concrete } from "../../schema/sample";
import { resolveRef, typesOf, valuesOf } from "../../schema/walk";
import { type Claim, pascalCase } from "./names";

const SCALARS = ["string", "number", "integer", "boolean", "null"] as const;

export type Shape =
  | { kind: "any" }
  | { kind: (typeof SCALARS)[number]; schema: JsonObject }
  | { kind: "literal"; values: Json[] }
  | { kind: "array"; item: Shape; schema: JsonObject }
  | { kind: "map"; value: Shape }
  | { kind: "union"; options: Shape[] }
  | { kind: "model"; model: Model };

export type Field = { key: string; shape: Shape; required: boolean; default?: Json };

export type Model = {
  name: string;
  fields: Field[];
  /** What becomes of keys that are not fields. */
  extra: "forbid" | "ignore" | "allow";
  /** Keywords in it that no shape expresses. */
  unread: Set<string>;
};

const UNREAD = `format uniqueItems contains prefixItems not if minProperties maxProperties patternProperties
  propertyNames dependencies dependentRequired dependentSchemas unevaluatedProperties`.split(/\s+/);
const ANY: Shape = { kind: "any" };
/** References can nest and multiply far past the size of their schema. What lies beyond is "any". */
const MAX_NESTING = 40;
const MAX_SHAPES = 20_000;

/** A tool's arguments as named object types. Each comes after those it uses, cycles apart, so its own is last. */
export function modelsOf(parameters: Json | undefined, toolName: string, claim: Claim): Model[] {
  const root = asObject(parameters);
  const prefix = pascalCase(toolName, "tool");
  const started = new Map<JsonObject, Model>();
  const models: Model[] = [];
  let [nesting, shapes] = [0, 0];

  function modelOf(written: JsonObject, label: string): Model {
    const known = started.get(written);
    if (known) return known;
    const schema = written.allOf || written.$ref ? concrete(written, root) : written;
    const properties = asObject(schema.properties);
    const required = new Set(asArray(schema.required).filter((key) => typeof key === "string"));
    const keys = new Set([...Object.keys(properties), ...required]);
    const isClosed = schema.additionalProperties === false && !schema.patternProperties;
    const model: Model = {
      name: claim(prefix + pascalCase(label, "field")),
      fields: [],
      extra: isClosed ? "forbid" : schema.additionalProperties || keys.size === 0 ? "allow" : "ignore",
      unread: new Set([...UNREAD, "anyOf", "oneOf"].filter((keyword) => written[keyword] !== undefined)),
    };
    if (Object.keys(asObject(schema.additionalProperties)).length > 0)
      model.unread.add("additionalProperties");
    started.set(written, model);
    model.fields = [...keys].map((key) => ({
      key,
      shape: shapeOf(properties[key], key, model),
      required: required.has(key),
      default: asObject(properties[key]).default,
    }));
    models.push(model);
    return model;
  }

  function shapeOf(value: Json | undefined, label: string, owner: Model, via: Json[] = []): Shape {
    if (!isObject(value) || via.includes(value)) return ANY;
    if (nesting >= MAX_NESTING || ++shapes > MAX_SHAPES) return unread("deep nesting", owner);
    nesting++;
    const shape = read(value, label, owner, (inner, innerLabel = label) =>
      shapeOf(inner, innerLabel, owner, [...via, value]),
    );
    nesting--;
    return value.nullable === true ? union([shape, { kind: "null", schema: {} }]) : shape;
  }

  function read(
    schema: JsonObject,
    label: string,
    owner: Model,
    inner: (value: Json | undefined, label?: string) => Shape,
  ): Shape {
    const { $ref, properties, items } = schema;
    if (Array.isArray(items)) owner.unread.add("items");
    if (typeof $ref === "string" && !properties) {
      const target = resolveRef(root, $ref);
      return target === undefined ? unread("$ref", owner) : inner(target, $ref.split("/").at(-1));
    }
    const values = valuesOf(schema);
    if (values.some((option) => isObject(option) || Array.isArray(option))) return unread("enum", owner);
    if (values.length > 0) return { kind: "literal", values };
    const parts = asArray(schema.allOf);
    if (parts.length === 1 && !properties && !schema.type) return inner(parts[0]);
    const hasFields =
      Object.keys(asObject((parts.length > 0 ? concrete(schema, root) : schema).properties)).length > 0;
    const types = schema.type === undefined && hasFields ? ["object"] : typesOf(schema);
    const branches = asArray(schema.anyOf ?? schema.oneOf);
    if (types.length === 0 && branches.length > 0) return union(branches.map((branch) => inner(branch)));
    if (!hasFields)
      for (const keyword of [...UNREAD, "allOf", "anyOf", "oneOf"])
        if (schema[keyword]) unread(keyword, owner);
    return union(
      types.map((type): Shape => {
        if (type === "array")
          return { kind: "array", item: schema.prefixItems ? ANY : inner(items, `${label} item`), schema };
        if (type !== "object") {
          const kind = SCALARS.find((scalar) => scalar === type);
          return kind ? { kind, schema } : ANY;
        }
        if (hasFields || asArray(schema.required).length > 0)
          return { kind: "model", model: modelOf(schema, label) };
        return { kind: "map", value: schema.patternProperties ? ANY : inner(schema.additionalProperties) };
      }),
    );
  }

  modelOf(root, "args");
  return models;
}

function unread(keyword: string, owner: Model): Shape {
  owner.unread.add(keyword);
  return ANY;
}

function union(shapes: Shape[]): Shape {
  const options = shapes.flatMap((shape) => (shape.kind === "union" ? shape.options : shape));
  if (options.some(({ kind }) => kind === "any")) return ANY;
  return options.length > 1 ? { kind: "union", options } : (options[0] ?? ANY);
}
