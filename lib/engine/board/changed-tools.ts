import { meaningOf, toolLabel } from "../tools/definition";
import type { Sent, Tool } from "./format";
import { restoreSetup } from "./snapshots";

export type ChangedTool = { name: string; before: string; after: string };

const cache = new WeakMap<Tool[], Map<number, ChangedTool[]>>();

/** The tools that a request held and whose definitions now mean something else. Spacing does not count. */
export function changedTools(tools: Tool[], snapshots: string[], sent: Sent): ChangedTool[] {
  const known = cache.get(tools) ?? new Map<number, ChangedTool[]>();
  cache.set(tools, known);
  const changed = known.get(sent.tools) ?? compare(restoreSetup(snapshots, sent).tools, tools);
  known.set(sent.tools, changed);
  return changed;
}

function compare(sentSources: string[], tools: Tool[]): ChangedTool[] {
  const unchanged = new Set(tools.map((tool) => tool.source));
  const edited = sentSources.filter((source) => !unchanged.has(source));
  const current = new Map(edited.length > 0 ? tools.map(({ source }) => [toolLabel(source), source]) : []);
  return edited.flatMap((before) => {
    const name = toolLabel(before);
    const after = current.get(name) ?? "";
    return meaningOf(before) === meaningOf(after) ? [] : [{ name, before, after }];
  });
}
