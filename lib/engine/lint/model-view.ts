import {
  asArray,
  asObject,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
  toPointer,
} from "../json/value";
import { type SchemaNode, typesOf, walkSchema } from "../schema/walk";
import { renderTool } from "../tokens/render-tools";
import { readDefinition } from "../tools/definition";
import { copy } from "./repairs/objects";
import { ollamaDrops } from "./rules/local-servers";
import { isDefinitions, referredTo } from "./subject";
import type { Target } from "./targets";

/** `unseen` holds pointers from the function object. */
export type ModelView = { text: string; unseen: string[]; note: string };

const OPENAI_NOTE =
  "OpenAI does not publish this format for its hosted models. It is inferred from their token counts and from the open renderer of gpt-oss.";

/** The tool as it is written into the prompt, on the targets where that is known. */
export function modelView(source: string, target: Target): ModelView | undefined {
  const definition = readDefinition(source);
  if (!definition.ok) return undefined;
  const { fn } = definition.value;
  if (target === "ollama") return ollamaView(fn);
  if (target !== "openai" && target !== "openai-strict") return undefined;
  const isStrict = target === "openai-strict" || fn.strict === true;
  const note = `${OPENAI_NOTE} ${isStrict ? "Strict mode still enforces the constraints that the model does not see." : "Say in a description what the model must know."}`;
  return { text: renderTool(fn), unseen: unrendered(asObject(fn.parameters)), note };
}

function ollamaView({ name, description, parameters }: JsonObject): ModelView {
  const kept = copy(parameters);
  const dropped = walkSchema(kept, ["parameters"]).flatMap((node) =>
    Object.keys(node.schema).flatMap((keyword) => (ollamaDrops(node, keyword) ? [{ node, keyword }] : [])),
  );
  for (const { node, keyword } of dropped) delete node.schema[keyword];
  return {
    text: stringifyJson({ type: "function", function: { name, description, parameters: kept } }, 2),
    unseen: dropped.map(({ node, keyword }) => toPointer([...node.path, keyword])),
    note: "This is what Ollama hands to the model's chat template, which words it in its own way and may drop more.",
  };
}

/** The keywords that decide a schema's type in `renderTool`. */
function typeKeywords(schema: JsonObject): string[] {
  if (typeof schema.$ref === "string") return ["$ref"];
  if (schema.const !== undefined) return ["type", "const"];
  if (asArray(schema.enum).length > 0) return ["type", "enum"];
  const union = ["anyOf", "oneOf", "allOf"].find((keyword) => asArray(schema[keyword]).length > 0);
  if (union) return ["type", union];
  const types = typesOf(schema);
  return [
    "type",
    ...(types.includes("object") ? ["properties", "required"] : []),
    ...(types.includes("array") && isObject(schema.items) ? ["items"] : []),
  ];
}

function renderedKeywords({ schema, parent, keyword }: SchemaNode): string[] {
  if (!parent) {
    const hasProperties = Object.keys(asObject(schema.properties)).length > 0;
    return ["type", "properties", "required", ...(hasProperties ? ["description"] : [])];
  }
  return [...typeKeywords(schema), ...(keyword === "properties" ? ["title", "description", "default"] : [])];
}

function unrendered(root: JsonObject): string[] {
  const nodes = walkSchema(root, ["parameters"]);
  const nodeOf = new Map<Json | undefined, SchemaNode>(nodes.map((node) => [node.schema, node]));
  const children = new Map<SchemaNode | undefined, SchemaNode[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) children.get(node.parent)?.push(node);
  // A Set's loop also visits what is added during it.
  const reached = new Set(nodes.slice(0, 1));
  for (const node of reached) {
    const keywords = renderedKeywords(node);
    const target = keywords.includes("$ref") && nodeOf.get(referredTo(root, node.schema));
    if (target) reached.add(target);
    for (const child of children.get(node) ?? [])
      if (keywords.includes(child.keyword ?? "")) reached.add(child);
  }
  return nodes.flatMap((node) => {
    if (!reached.has(node)) return isDefinitions(node.keyword) ? [toPointer(node.path)] : [];
    const keywords = renderedKeywords(node);
    const unseen = Object.keys(node.schema).filter(
      (keyword) => !keywords.includes(keyword) && !isDefinitions(keyword),
    );
    return unseen.map((keyword) => toPointer([...node.path, keyword]));
  });
}
