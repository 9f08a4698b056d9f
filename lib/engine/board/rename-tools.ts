import type { Test } from "../tests/format";
import type { Board, ToolChoice } from "./format";

/** Points the tool choice, the tests and the scripted replies at tools' new names. What was said stays as it was. */
export function withToolsRenamed(board: Board, newNames: ReadonlyMap<string, string>): Board {
  const renamed = (name: string): string => newNames.get(name) ?? name;
  const choice = (old: ToolChoice): ToolChoice => {
    if (old.mode === "named") return { ...old, name: renamed(old.name) };
    return old.mode === "subset" ? { ...old, names: old.names.map(renamed) } : old;
  };
  const entry = <Entry extends object>(old: Entry & { tool?: string }): Entry =>
    old.tool ? { ...old, tool: renamed(old.tool) } : old;
  const reply = <Reply extends { calls: { name: string }[] }>(old: Reply): Reply => ({
    ...old,
    calls: old.calls.map((call) => ({ ...call, name: renamed(call.name) })),
  });
  const test = (old: Test): Test => ({
    ...old,
    toolChoice: old.toolChoice && choice(old.toolChoice),
    fixtures: old.fixtures.map(entry),
    approvals: old.approvals.map(entry),
    faults: old.faults.map(entry),
    script: old.script.map((turn) => turn && reply(turn)),
    expectations: old.expectations.map((item) =>
      item.kind === "calls" ? { ...item, tools: item.tools.map(renamed) } : entry(item),
    ),
  });
  return {
    ...board,
    toolChoice: choice(board.toolChoice),
    tests: board.tests.map(test),
    practiceReplies: board.practiceReplies?.map(reply),
  };
}
