import {
  asObject,
  fromPointer,
  isObject,
  type Json,
  type JsonObject,
  type JsonPath,
  stringifyJson,
  toPointer,
} from "../json/value";
import { MAX_DEPTH } from "../limits";
import { eachSubschema, resolveRef, type SchemaNode, walkSchema } from "../schema/walk";

/** Inlining copies schemas, which a few references can make exponential. Sizes are roughly characters. */
const MAX_INLINED_SIZE = 2 ** 20;
const TOO_LARGE = 1e12;

/** What only the source shows: the keys that it has twice, and the `type` beside a wrapped function. */
type Written = { duplicateKeys?: JsonPath[]; toolType?: Json };

/** One tool as the rules see it. */
export type Subject = Written & {
  fn: JsonObject;
  root: JsonObject;
  /** Every schema in `parameters`, parents first, with paths from the function object. */
  nodes: SchemaNode[];
  /** The keywords that any schema has, and the schemas that have one. */
  keywords: string[];
  having: (keyword: string) => SchemaNode[];
  /** Whether a reference points at or below this path, which must then stay where it is. */
  isReferenced: (path: JsonPath) => boolean;
  /** Whether following the references in this schema goes on for ever. */
  loops: (schema: JsonObject) => boolean;
  canInline: (schema: JsonObject) => boolean;
};

export function subjectOf(fn: JsonObject, written: Written = {}): Subject {
  const root = asObject(fn.parameters);
  const nodes = walkSchema(fn.parameters, ["parameters"]);
  const byKeyword = new Map<string, SchemaNode[]>();
  for (const node of nodes) {
    for (const keyword of Object.keys(node.schema)) {
      if (!byKeyword.get(keyword)?.push(node)) byKeyword.set(keyword, [node]);
    }
  }
  const having = (keyword: string): SchemaNode[] => byKeyword.get(keyword) ?? [];
  const referenced = new Set<string>();
  const sizes = new Map<JsonObject, number>();
  let inlinedSize = 0;

  const expandedSize = (schema: JsonObject, depth = 0): number => {
    const known = sizes.get(schema);
    if (known !== undefined) return known;
    if (depth > MAX_DEPTH) return TOO_LARGE;
    // Met again before it is finished, a schema contains itself.
    sizes.set(schema, Infinity);
    const holders = new Set<string>();
    const parts: JsonObject[] = [];
    eachSubschema(schema, (part, keyword) => {
      holders.add(keyword);
      if (schema !== root || !isDefinitions(keyword)) parts.push(part);
    });
    const own = stringifyJson(Object.entries(schema).filter(([keyword]) => !holders.has(keyword))).length;
    const target = referredTo(root, schema);
    const size = parts.concat(target ?? []).reduce((sum, part) => sum + expandedSize(part, depth + 1), own);
    sizes.set(schema, size === Infinity ? size : Math.min(size, TOO_LARGE));
    return size;
  };

  for (const { schema } of having("$ref")) {
    const target = referredTo(root, schema);
    if (!target) continue;
    const steps = ["parameters", ...fromPointer(decodeURIComponent(String(schema.$ref).slice(1)))];
    for (const index of steps.keys()) referenced.add(toPointer(steps.slice(0, index + 1)));
    if (expandedSize(target) < Infinity) inlinedSize += expandedSize(target);
  }

  return {
    fn,
    root,
    nodes,
    keywords: [...byKeyword.keys()],
    having,
    ...written,
    isReferenced: (path) => referenced.size > 0 && referenced.has(toPointer(path)),
    loops: (schema) => expandedSize(schema) === Infinity,
    canInline: (schema) => inlinedSize <= MAX_INLINED_SIZE && expandedSize(schema) <= MAX_INLINED_SIZE,
  };
}

export const isDefinitions = (keyword: string | undefined): boolean =>
  keyword === "$defs" || keyword === "definitions";

/** The schema object that this one's `$ref` points at. */
export function referredTo(root: JsonObject, schema: JsonObject): JsonObject | undefined {
  const target = typeof schema.$ref === "string" ? resolveRef(root, schema.$ref) : undefined;
  return isObject(target) ? target : undefined;
}
