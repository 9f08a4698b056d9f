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
let lintedLength = 0;
const GENERATION_LENGTH = 2 ** 21;

function lintAfresh(source: string): Linted {
  lintedLength += source.length;
  const definition = readDefinition(source);
  return definition.ok ? new ToolLinter(source, definition.value) : unreadable(definition.error);
}

function linted(sources: string[]): Linted[] {
  if (lintedLength > GENERATION_LENGTH) [older, recent, lintedLength] = [recent, new Map(), 0];
  return sources.map((source) => {
    const tool = recent.get(source) ?? older.get(source) ?? lintAfresh(source);
    recent.set(source, tool);
    return tool;
  });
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
  const tools = linted(sources);
  const results = tools.map((tool) => {
    const result: ToolFindings = {};
    for (const target of targets)
      result[target] = tool instanceof ToolLinter ? tool.findings(target, fixes) : [tool];
    return result;
  });
  const readable = tools.flatMap((tool, index) =>
    tool instanceof ToolLinter ? [{ ...tool.summary, tool, result: results[index] as ToolFindings }] : [],
  );
  for (const target of new Set(targets)) {
    const strictTarget = targetFor(target, { strict: true });
    for (const rule of BOARD_RULES.filter((candidate) => levelOn(strictTarget, candidate))) {
      const judged = levelOn(target, rule)
        ? readable
        : readable.filter(({ tool }) => tool.subject.fn.strict === true);
      for (const [{ tool, result }, problem] of rule.check(judged)) {
        const finding = tool.finding(rule, problem, targetFor(target, tool.subject.fn));
        result[target] = [...(result[target] ?? []), finding].sort((a, b) => a.offset - b.offset);
      }
    }
  }
  return results;
}
