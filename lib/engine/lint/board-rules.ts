import { everywhere, type Levels, type Problem, type RuleFacts, show } from "./rule";
import { MAX_OPTIONAL, MAX_UNIONS } from "./rules/anthropic-strict";

/** What the rules about a whole request need to know of each tool. */
export type Summary = { name: string; description: string; optional: number; unions: number };

export type BoardRule = RuleFacts & {
  check: <Tool extends Summary>(tools: Tool[]) => [Tool, Problem][];
};

function repeats(field: "name" | "description", message: (first: Summary) => string): BoardRule["check"] {
  return (tools) => {
    const firsts = new Map<string, Summary>();
    return tools.flatMap((tool) => {
      const first = firsts.get(tool[field]);
      if (!first && tool[field]) firsts.set(tool[field], tool);
      const isNews = first && (field === "name" || first.name !== tool.name);
      return isNews ? [[tool, { path: [field], message: message(first) }]] : [];
    });
  };
}

/** Only the tool that crosses the limit is marked: the others have nothing wrong with them. */
function limit(
  id: string,
  levels: Levels,
  most: number,
  what: string,
  count: (tool: Summary) => number = () => 1,
): BoardRule {
  const check: BoardRule["check"] = (tools) => {
    let total = 0;
    const [first] = tools.filter((tool) => {
      total += count(tool);
      return total > most;
    });
    if (!first) return [];
    const message = `A request takes ${most} ${what}. This one has ${total}, and passes the limit at this tool.`;
    return [[first, { path: ["name"], message }]];
  };
  return { id, levels, check };
}

const strict = { "anthropic-strict": "error" } as const;

export const BOARD_RULES: BoardRule[] = [
  {
    id: "duplicate-name",
    levels: { ...everywhere("warning"), anthropic: "error" },
    check: repeats(
      "name",
      ({ name }) => `An earlier tool is also named ${show(name)}, so a call cannot say which it means.`,
    ),
  },
  {
    id: "duplicate-description",
    levels: everywhere("advice"),
    check: repeats(
      "description",
      ({ name }) => `${show(name)} has the same description, so a model has only the names to choose by.`,
    ),
  },
  limit("openai-tool-count", { openai: "error" }, 128, "tools"),
  limit("gemini-tool-count", { gemini: "doubtful" }, 512, "tools"),
  limit("anthropic-strict-tool-count", strict, 20, "strict tools"),
  limit(
    "anthropic-strict-optional-count",
    strict,
    MAX_OPTIONAL,
    "optional parameters in strict tools",
    (tool) => tool.optional,
  ),
  limit(
    "anthropic-strict-union-count",
    strict,
    MAX_UNIONS,
    "parameters with unions in strict tools",
    (tool) => tool.unions,
  ),
];
