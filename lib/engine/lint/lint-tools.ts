import { readDefinition } from "../tools/definition";
import { BOARD_RULES } from "./board-rules";
import type { Finding } from "./finding";
import { judge, type Remark, ToolLinter, unreadable } from "./lint-tool";
import { levelOn, targetFor } from "./rule";
import type { Target } from "./targets";

export type ToolRemarks = Partial<Record<Target, Remark[]>>;

type Linted = ToolLinter | ReturnType<typeof unreadable>;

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

/** What the rules about a whole request say on a target, by the index of the tool that they mark. */
function requestRemarks(tools: Linted[]): (target: Target) => Map<number, Remark[]> {
  const readable = tools.flatMap((tool, index) =>
    tool instanceof ToolLinter ? [{ index, fn: tool.subject.fn, ...tool.summary }] : [],
  );
  const strict = readable.filter(({ fn }) => fn.strict === true);
  const checked = BOARD_RULES.map((rule) => {
    const ofAll = rule.check(readable);
    return { rule, ofAll, ofStrict: strict.length === readable.length ? ofAll : rule.check(strict) };
  });
  return (target) => {
    const remarks = new Map<number, Remark[]>();
    for (const { rule, ofAll, ofStrict } of checked) {
      if (!levelOn(targetFor(target, { strict: true }), rule)) continue;
      for (const [{ index, fn }, problem] of levelOn(target, rule) ? ofAll : ofStrict)
        remarks.set(index, [...(remarks.get(index) ?? []), judge(rule, problem, targetFor(target, fn))]);
    }
    return remarks;
  };
}

/**
 * The remarks on each source for each target. The sources are judged as one request, so pass the tools that
 * would be sent. Results are shared between calls, and must not be changed.
 */
export function lintTools(sources: string[], targets: readonly Target[]): ToolRemarks[] {
  const tools = linted(sources);
  const remarksOn = requestRemarks(tools);
  const shared = new Map(targets.map((target) => [target, remarksOn(target)]));
  return tools.map((tool, index) => {
    const result: ToolRemarks = {};
    for (const target of targets) {
      const own = tool.remarks(target);
      const more = shared.get(target)?.get(index);
      result[target] = more ? own.concat(more) : own;
    }
    return result;
  });
}

/** What `lintTools` says of one of the sources, with the places in its text and the fixes. */
export function findingsIn(sources: string[], index: number, target: Target): Finding[] {
  const tools = linted(sources);
  const tool = tools[index];
  if (!tool) return [];
  return tool.findings(tool.remarks(target).concat(requestRemarks(tools)(target).get(index) ?? []), target);
}
