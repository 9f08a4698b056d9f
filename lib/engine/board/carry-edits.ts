import { canonicalJson } from "../json/value";
import { meaningOf, toolLabel } from "../tools/definition";
import type { Board, RequestSettings, Tool } from "./format";

type Setting = Pick<Board, "tools" | "settings" | "toolChoice">;

const byName = (tools: Tool[]): Map<string, Tool> =>
  new Map(tools.map((tool) => [toolLabel(tool.source), tool]));

/**
 * The board's tools and settings with the changes that lead from one reading of a request to another.
 * What was not edited stays as it was written, and a tool that was taken out is only disabled.
 */
export function carryEdits(board: Setting, before: Setting, after: Setting): Setting {
  const [old, edited, own] = [byName(before.tools), byName(after.tools), byName(board.tools)];
  const tools = board.tools.map((tool) => {
    const name = toolLabel(tool.source);
    const [was, now] = [old.get(name)?.source, edited.get(name)?.source];
    if (now === undefined) return was === undefined ? tool : { ...tool, enabled: false };
    return was && meaningOf(was) === meaningOf(now) ? tool : { ...tool, source: now, enabled: true };
  });
  const added = [...edited].flatMap(([name, tool]) => (own.has(name) ? [] : tool));
  const names = Object.keys({ ...before.settings, ...after.settings }) as (keyof RequestSettings)[];
  const changed = names.filter((name) => before.settings[name] !== after.settings[name]);
  return {
    tools: [...tools, ...added],
    settings: {
      ...board.settings,
      ...Object.fromEntries(changed.map((name) => [name, after.settings[name]])),
    },
    toolChoice:
      canonicalJson(before.toolChoice) === canonicalJson(after.toolChoice)
        ? board.toolChoice
        : after.toolChoice,
  };
}
