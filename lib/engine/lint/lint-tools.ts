import { readDefinition } from "../tools/definition";
import { BOARD_RULES } from "./board-rules";
import type { Finding } from "./finding";
import { ToolLinter, unreadable } from "./lint-tool";
import { levelOn, targetFor } from "./rule";
import type { Target } from "./targets";

export type ToolFindings = Partial<Record<Target, Finding[]>>;

/** A tool that cannot be read has just that one finding. */
type Linted = ToolLinter | Finding;

/** Two generations, so that a call for one tool does not evict a board, and old edits do not pile up. */
let recent = new Map<string, Linted>();
let older = new Map<string, Linted>();
let recentLength = 0;
const GENERATION_LENGTH = 2 ** 21;

function linted(source: string): Linted {
  let known = recent.get(source);
  if (known) return known;
  known = older.get(source);
  if (!known) {
    const definition = readDefinition(source);
    known = definition.ok ? new ToolLinter(source, definition.value) : unreadable(definition.error);
  }
  recent.set(source, known);
  recentLength += source.length;
  return known;
}

/**
 * The findings of each source on each target, in the order of the text. The sources are judged as one request,
 * so pass the tools that would be sent. Results are shared between calls, and must not be changed.
 */
export function lintTools(
  sources: string[],
  targets: readonly Target[],
  { fixes = true }: { fixes?: boolean } = {},
): ToolFindings[] {
  if (
    recentLength > GENERATION_LENGTH + sources.reduce((sum, source) => sum + source.length, 0) &&
    sources.length > 0
  ) {
    [older, recent, recentLength] = [recent, new Map(), 0];
  }
  const tools = sources.map(linted);
  const results = tools.map((tool): ToolFindings => {
    const findingsOn = (target: Target): Finding[] =>
      tool instanceof ToolLinter ? tool.findings(target, fixes) : [tool];
    return Object.fromEntries(targets.map((target) => [target, findingsOn(target)]));
  });
  const readable = tools.flatMap((tool, index) => {
    if (!(tool instanceof ToolLinter)) return [];
    const { name, description, optional, unions } = tool;
    return [{ name, description, optional, unions, tool, result: results[index] as ToolFindings }];
  });
  for (const target of new Set(targets)) {
    for (const rule of BOARD_RULES) {
      const levelFor = (tool: ToolLinter) => levelOn(targetFor(target, tool.subject.fn), rule);
      for (const [{ tool, result }, problem] of rule.check(readable.filter(({ tool }) => levelFor(tool)))) {
        const finding = tool.finding(rule, problem, levelFor(tool) ?? "advice", target);
        result[target] = [...(result[target] ?? []), finding].sort((a, b) => a.offset - b.offset);
      }
    }
  }
  return results;
}
