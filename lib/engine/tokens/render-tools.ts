// OpenAI's models read tools as TypeScript-like text. The format is not published for hosted models:
// this follows what their reported counts imply, so `JSON.stringify` is no substitute.
import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { resolveRef, typesOf, valuesOf } from "../schema/walk";

export const TOOLS_OPENING = "# Tools\n\n## functions\n\nnamespace functions {\n\n";
export const TOOLS_CLOSING = "} // namespace functions";

/** References are expanded in place, which a schema can make exponential. */
const MAX_EXPANSIONS = 2000;

type Scope = { root: JsonObject; compact: boolean; open: string[]; expansions: number };

/** With `compact`, as models before gpt-5 do, an object without comments takes one line. */
export function renderTool(fn: JsonObject, compact = false): string {
  const root = asObject(fn.parameters);
  const scope = { root, compact, open: ["#"], expansions: 0 };
  const hasProperties = Object.keys(asObject(root.properties)).length > 0;
  const summary = comments(root.description).join("\n");
  const parameters = hasProperties ? `_: ${summary && `${summary}\n`}${renderObject(root, "", scope)}` : "";
  return [...comments(fn.description), `type ${asText(fn.name)} = (${parameters}) => any;`].join("\n");
}

const comments = (text: Json | undefined): string[] =>
  asText(text)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => `// ${line}`);

function renderObject(schema: JsonObject, indent: string, scope: Scope): string {
  const required = new Set(asArray(schema.required));
  const fields = Object.entries(asObject(schema.properties)).map(([name, value]) => {
    const property = asObject(value);
    const title = comments(property.title);
    const description = comments(property.description);
    return {
      above: [...title, ...(title.length > 0 && description.length > 0 ? ["//"] : []), ...description],
      field: `${name}${required.has(name) ? "" : "?"}: ${renderType(property, `${indent}    `, scope)}`,
      after: defaultComment(property),
    };
  });
  if (fields.length === 0) return "object";
  if (
    scope.compact &&
    fields.every(({ above, field, after }) => !above.length && !after && !field.includes("\n"))
  ) {
    return `{ ${fields.map(({ field }) => field).join(", ")} }`;
  }
  const lines = fields.flatMap(({ above, field, after }) => [...above, `${field},${after}`]);
  return `{\n${lines.map((line) => indent + line).join("\n")}\n${indent}}`;
}

function defaultComment({ default: value, enum: choices }: JsonObject): string {
  if (value === undefined) return "";
  return ` // default: ${typeof value === "string" && choices ? value : stringifyJson(value)}`;
}

function renderType(schema: JsonObject, indent: string, scope: Scope): string {
  const union = (members: string[]): string => [...new Set(members)].join(" | ");
  if (typeof schema.$ref === "string") return renderReference(schema.$ref, scope);
  const values = valuesOf(schema);
  if (values.length > 0) return union(values.map((value) => stringifyJson(value)));
  const branches = asArray(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  if (branches.length > 0)
    return union(branches.map((branch) => renderType(asObject(branch), indent, scope)));
  const members = typesOf(schema).map((type) => {
    if (type === "object") return renderObject(schema, indent, scope);
    if (type === "array") return `${renderType(asObject(schema.items), indent, scope)}[]`;
    return type === "integer" ? "number" : type;
  });
  return union(members) || "any";
}

function renderReference(ref: string, scope: Scope): string {
  const target = resolveRef(scope.root, ref);
  const isEndless = scope.open.includes(ref) || scope.open.length > 10 || ++scope.expansions > MAX_EXPANSIONS;
  if (!isObject(target) || isEndless) return "any";
  scope.open.push(ref);
  const text = renderType(target, "", scope);
  scope.open.pop();
  return text;
}
