import { type SchemaNode, typesOf } from "../../schema/walk";
import { type Rule, show } from "../rule";

const KEYWORD = "x-mcp-header";

const isReachable = ({ parent, keyword }: SchemaNode): boolean =>
  !parent || (keyword === "properties" && isReachable(parent));

function headerFault(node: SchemaNode, seen: Set<string>): string | undefined {
  const header = node.schema[KEYWORD];
  if (typeof header !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(header))
    return `must be the name of an HTTP header, not ${show(header)}`;
  if (seen.has(header.toLowerCase())) return `must be unique, and ${show(header)} is used twice`;
  seen.add(header.toLowerCase());
  if (!node.parent || !isReachable(node))
    return 'belongs on a property that is reached through "properties" alone';
  const isPrimitive = typesOf(node.schema).every((type) => /^(?:string|integer|boolean|null)$/.test(type));
  return isPrimitive ? undefined : "belongs on a string, an integer or a boolean";
}

export const MCP_HEADER_RULE: Rule = {
  id: "mcp-header",
  levels: { mcp: "error" },
  check({ having }) {
    const seen = new Set<string>();
    return having(KEYWORD).flatMap((node) => {
      const fault = headerFault(node, seen);
      return fault ? [{ path: node.path, at: [KEYWORD], message: `"${KEYWORD}" ${fault}.` }] : [];
    });
  },
};
