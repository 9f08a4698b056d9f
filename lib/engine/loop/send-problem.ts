import type { Board } from "../board/format";
import { type Endpoint, endpointProblem } from "../endpoint/endpoint";
import { describeFault } from "../json/parse";
import { readDefinition, toolLabel } from "../tools/definition";
import { readExtra } from "../wire/extra";

/** Why no request can be built, and where to mend that. */
export type SendProblem = { message: string } & (
  | { at: "tool"; toolId: string }
  | { at: "settings" | "endpoint" | "choice" }
);

export function brokenTool({ tools }: Board): SendProblem | undefined {
  for (const { id, source } of tools.filter((tool) => tool.enabled)) {
    const definition = readDefinition(source);
    if (definition.ok) continue;
    const message = `${toolLabel(source)} is broken at ${describeFault(definition.error)}`;
    return { at: "tool", toolId: id, message };
  }
}

export function sendProblem(board: Board, endpoint: Endpoint): SendProblem | undefined {
  const broken = brokenTool(board);
  if (broken) return broken;
  const enabled = board.tools.filter((tool) => tool.enabled);
  const extra = readExtra(board.settings.extra);
  if (!extra.ok) return { at: "settings", message: extra.error };
  const choice = board.toolChoice;
  const wanted = choice.mode === "named" ? [choice.name] : choice.mode === "subset" ? choice.names : [];
  const missing = wanted.find((name) => !enabled.some((tool) => toolLabel(tool.source) === name));
  if (missing !== undefined)
    return { at: "choice", message: `tool_choice names ${missing}, which is not an enabled tool.` };
  if (choice.mode === "subset" && wanted.length === 0)
    return { at: "choice", message: "Choose at least one allowed tool." };
  if (choice.mode === "required" && enabled.length === 0)
    return { at: "choice", message: "tool_choice is required, but no tool is enabled." };
  const message = endpointProblem(endpoint);
  return message ? { at: "endpoint", message } : undefined;
}
