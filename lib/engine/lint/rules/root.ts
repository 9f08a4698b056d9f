import { asObject, isObject } from "../../json/value";
import { inlineReference, mergeAllOf } from "../repairs/combine";
import { moveToDescription, setKeyword } from "../repairs/objects";
import { everywhere, type Repair, type Rule } from "../rule";
import type { Subject } from "../subject";
import { unknownType } from "./validity";

function rootUnionRepair(keyword: string, tool: Subject): Repair | undefined {
  const [root] = tool.nodes;
  if (!root || tool.isReferenced([...root.path, keyword])) return undefined;
  if (keyword === "allOf") return mergeAllOf(root, tool);
  const declared = asObject(root.schema.properties);
  const addsNoProperty = [root.schema[keyword]].flat().every((branch) => {
    const { $ref, anyOf, oneOf, allOf, properties } = asObject(branch);
    return (
      !($ref ?? anyOf ?? oneOf ?? allOf) &&
      Object.keys(asObject(properties)).every((name) => Object.hasOwn(declared, name))
    );
  });
  return addsNoProperty && isObject(root.schema.properties) ? moveToDescription(root, keyword) : undefined;
}

export const ROOT_RULES: Rule[] = [
  {
    id: "root-combinator",
    levels: { openai: "error", anthropic: "error" },
    check: (tool) =>
      ["allOf", "anyOf", "oneOf", "enum", "not"]
        .filter((keyword) => tool.root[keyword] !== undefined)
        .map((keyword) => ({
          path: ["parameters"],
          at: [keyword],
          onKey: true,
          message: `"${keyword}" is not allowed at the root. Put it under a property, or make a tool of each form.`,
          repair: rootUnionRepair(keyword, tool),
          levels: keyword.endsWith("Of") ? {} : { anthropic: null },
        })),
  },
  {
    id: "root-type",
    levels: { ...everywhere("doubtful"), openai: "error", anthropic: "error", mcp: "error" },
    check(tool) {
      const [root] = tool.nodes;
      // A name such as "dict" has a rule of its own.
      if (!root || root.schema.type === "object" || unknownType(root) !== undefined) return [];
      const { type, $ref } = root.schema;
      const mayBeObject = type === undefined || [type].flat().includes("object");
      const repair = $ref !== undefined && inlineReference(root, tool);
      return [
        {
          path: root.path,
          at: type === undefined ? [] : ["type"],
          message: `Arguments are always an object, so the root needs "type": "object".${mayBeObject ? "" : " Put this schema under a property."}`,
          repair: repair || (mayBeObject ? setKeyword("type", "object") : undefined),
          levels: Array.isArray(type) ? { ollama: "error" } : {},
        },
      ];
    },
  },
  {
    id: "root-properties",
    levels: { openai: "error" },
    check: ({ root }) =>
      root.type === "object" && root.properties === undefined
        ? [
            {
              path: ["parameters"],
              message: 'The root needs "properties", even if it is empty.',
              repair: setKeyword("properties", {}),
            },
          ]
        : [],
  },
];
