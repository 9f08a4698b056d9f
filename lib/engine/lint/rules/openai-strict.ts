import { asArray, asObject, asText, isObject, type Json, type JsonObject } from "../../json/value";
import { type SchemaNode, typesOf } from "../../schema/walk";
import { formatCount } from "../../words";
import { inlineReference, moveToDefinitions } from "../repairs/combine";
import { among, unsupportedKeywords, withoutKeyword } from "../repairs/keywords";
import { replaceKey } from "../repairs/objects";
import { eachWith, nameOf, type Problem, type Repair, type Rule, show, showAll } from "../rule";
import { referredTo, type Subject } from "../subject";
import { isObjectSchema } from "./strict";

const isRefused = among(
  "oneOf allOf not if then else dependentRequired dependentSchemas uniqueItems propertyNames",
);
const isRefusedBySdk =
  among(`contains minContains maxContains minProperties maxProperties patternProperties prefixItems
  additionalItems unevaluatedItems unevaluatedProperties dependencies contentEncoding contentMediaType contentSchema
  $id $anchor $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef`);

export function optionalNames(schema: JsonObject): string[] {
  const required = new Set(asArray(schema.required));
  return Object.keys(asObject(schema.properties)).filter((name) => !required.has(name));
}

function allowNull(schema: JsonObject): void {
  const add = (keyword: string, value: Json, isNull: (item: Json) => boolean): void => {
    const list = [schema[keyword] ?? []].flat();
    if (schema[keyword] !== undefined && !list.some(isNull)) schema[keyword] = [...list, value];
  };
  if (schema.$ref !== undefined && schema.anyOf === undefined)
    replaceKey(schema, "$ref", { anyOf: [{ $ref: schema.$ref }] });
  if (schema.const !== undefined) replaceKey(schema, "const", { enum: [schema.const] });
  add("type", "null", (type) => type === "null");
  add("enum", null, (value) => value === null);
  add("anyOf", { type: "null" }, (branch) => {
    const { enum: values = [null], const: only = null } = asObject(branch);
    return typesOf(asObject(branch)).includes("null") && asArray(values).includes(null) && only === null;
  });
}

function requireAll(node: SchemaNode, names: string[], tool: Subject): Repair | undefined {
  const properties = asObject(node.schema.properties);
  const canTakeNull = (name: string): boolean => {
    const { allOf, oneOf, not } = asObject(properties[name]);
    return (
      isObject(properties[name]) &&
      !(allOf ?? oneOf ?? not) &&
      !tool.isReferenced([...node.path, "properties", name])
    );
  };
  if (!Array.isArray(node.schema.required ?? []) || !names.every(canTakeNull)) return undefined;
  return {
    title: `Make ${showAll(names)} required and nullable`,
    changesMeaning:
      "The model sends null where it would have left the property out, so treat null as absent.",
    apply(schema) {
      for (const name of names) allowNull(asObject(asObject(schema.properties)[name]));
      schema.required = [...asArray(schema.required), ...names];
    },
  };
}

const lengthOf = (values: (Json | undefined)[]): number =>
  values.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);

function overLimits({ having }: Subject): Problem[] {
  const keysOf = (keyword: string): string[] =>
    having(keyword).flatMap(({ schema }) => Object.keys(asObject(schema[keyword])));
  const properties = keysOf("properties");
  const values = having("enum").flatMap(({ schema }) => asArray(schema.enum));
  const texts = [
    ...properties,
    ...keysOf("$defs"),
    ...values,
    ...having("const").map(({ schema }) => schema.const),
  ];
  const over = (
    what: string,
    count: number,
    limit: number,
    path: Problem["path"] = ["parameters"],
  ): Problem[] =>
    count > limit
      ? [
          {
            path,
            message: `Strict mode takes ${formatCount(limit)} ${what}, and this has ${formatCount(count)}.`,
          },
        ]
      : [];
  return [
    ...over("properties in a schema", properties.length, 5000),
    ...over("enum values in a schema", values.length, 1000),
    ...over("characters of names and values in a schema", lengthOf(texts), 120_000),
    ...having("enum")
      .filter(({ schema }) => asArray(schema.enum).length > 250)
      .flatMap(({ schema, path }) =>
        over("characters in an enum of over 250 values", lengthOf(asArray(schema.enum)), 15_000, [
          ...path,
          "enum",
        ]),
      ),
  ];
}

const MAX_LEVELS = 10;

/** How levels are counted is not known, so only what is too deep without the root is an error. */
function tooDeep({ nodes }: Subject): Problem[] {
  const levelOf = (node: SchemaNode | undefined): number =>
    node ? levelOf(node.parent) + Number(isObjectSchema(node.schema)) : 0;
  const deep = nodes.filter(({ path }) => path.length > 2 * MAX_LEVELS);
  const surely = deep.find((node) => levelOf(node) > MAX_LEVELS + 1);
  const node = surely ?? deep.find((other) => levelOf(other) > MAX_LEVELS);
  if (!node) return [];
  const message = `Strict mode takes ${MAX_LEVELS} levels of objects, and ${nameOf(node)} is at level ${levelOf(node)}, counting the root.`;
  return [{ path: node.path, message, levels: surely ? {} : { "openai-strict": "doubtful" } }];
}

/** It comes before the other repairs, which would change a schema for everything that refers to it. */
export const OPENAI_REFERENCE_RULE: Rule = {
  id: "openai-strict-ref-place",
  levels: { "openai-strict": "error" },
  check: (tool) =>
    tool.having("$ref").flatMap((node) => {
      const ref = asText(node.schema.$ref);
      if (!referredTo(tool.root, node.schema) || /^#(?:\/(?:\$defs|definitions)\/[^/]+)?$/.test(ref))
        return [];
      const message = `Strict mode takes references only to "#" and to entries of "$defs", and ${show(ref)} is neither.`;
      const inline = inlineReference(node, tool);
      return inline
        ? { path: node.path, at: ["$ref"], message, repair: inline }
        : {
            path: ["parameters"],
            at: [...node.path.slice(1), "$ref"],
            message,
            repair: moveToDefinitions(node, tool),
          };
    }),
};

export const OPENAI_KEYWORD_RULES: Rule[] = [
  {
    id: "openai-strict-keyword",
    levels: { "openai-strict": "error" },
    check: unsupportedKeywords({
      keywords: isRefused,
      // Those at the root have a rule of their own.
      where: ({ parent }, keyword) => Boolean(parent) || !/Of$|^not$/.test(keyword),
      explain: (keyword) => `Strict mode does not support ${keyword}.`,
    }),
  },
  {
    id: "openai-sdk-keyword",
    levels: { "openai-strict": "doubtful" },
    check: unsupportedKeywords({
      keywords: isRefusedBySdk,
      where: ({ parent }, keyword) => Boolean(parent) || keyword !== "$id",
      explain: (keyword) => `OpenAI's own SDK does not allow ${keyword} here in strict mode.`,
      // Without these, an object that takes further properties would look like one that can be closed.
      repair: (keyword, node, tool) =>
        /^(?:pattern|unevaluated)Properties$/.test(keyword) && node.schema[keyword]
          ? undefined
          : withoutKeyword(keyword, node, tool),
    }),
  },
];

export const OPENAI_STRICT_RULES: Rule[] = [
  {
    id: "openai-strict-optional",
    levels: { "openai-strict": "error" },
    check: eachWith("properties", (node, tool) => {
      const names = optionalNames(node.schema);
      if (names.length === 0) return undefined;
      const repair = requireAll(node, names, tool);
      return names.map((name) => ({
        at: ["properties", name],
        onKey: true,
        message: `Strict mode needs every property in "required", and ${show(name)} is not. To keep it optional, let it be null.`,
        repair,
      }));
    }),
  },
  {
    id: "openai-strict-ref-siblings",
    levels: { "openai-strict": "error" },
    check: eachWith("$ref", ({ schema, parent }) => {
      const siblings = parent ? Object.keys(schema).filter((key) => key !== "$ref") : [];
      if (siblings.length === 0) return undefined;
      const repair: Repair = {
        title: 'Wrap "$ref" in an "anyOf" of one branch',
        apply: (object) => replaceKey(object, "$ref", { anyOf: [{ $ref: object.$ref }] }),
      };
      return {
        at: ["$ref"],
        onKey: true,
        message: `In strict mode "$ref" stands alone, and this one has ${showAll(siblings)} beside it.`,
        repair: schema.anyOf === undefined ? repair : undefined,
      };
    }),
  },
  { id: "openai-strict-size", levels: { "openai-strict": "error" }, check: overLimits },
  { id: "openai-strict-depth", levels: { "openai-strict": "error" }, check: tooDeep },
];
