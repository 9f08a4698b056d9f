import type { Board, Tool } from "../engine/board/format";
import { withToolsRenamed } from "../engine/board/rename-tools";
import { callsOf } from "../engine/board/turns";
import { asObject, toPointer } from "../engine/json/value";
import { repairTool } from "../engine/lint/fix-tool";
import { lintTools } from "../engine/lint/lint-tools";
import { isStrict, type Target } from "../engine/lint/targets";
import { definitionsOf, toolLabel } from "../engine/tools/definition";
import { lacksStrict, withField } from "../engine/tools/set-field";
import { listed, plural } from "../engine/words";
import { report } from "./terminal";

/** Fixes the enabled tools, and says what was changed in each and which errors are left. */
export function fixBoard(board: Board, target: Target, setsStrict = false): Board {
  const results = board.tools
    .filter((tool) => tool.enabled)
    .map((tool) => ({ tool, ...repairTool(tool.source, target) }));
  // Judged together, since a fix can give two tools one name.
  const findings = lintTools(
    results.map(({ source }) => source),
    [target],
  ).map((byTarget) => byTarget[target] ?? []);
  for (const [index, { tool, source, changes }] of results.entries()) {
    const left = findings[index]?.filter(
      ({ rule, severity }) => severity === "error" || rule === "duplicate-name",
    );
    const lines = [
      ...changes.map(({ title, changesMeaning }) => `${title}.${changesMeaning ? ` ${changesMeaning}` : ""}`),
      ...consequences(board, tool, source),
      ...(left ?? []).map(
        ({ path, message }) => `Not fixed${path.length > 0 ? `, at ${toPointer(path)}` : ""}: ${message}`,
      ),
    ];
    if (lines.length > 0) report([`${toolLabel(tool.source)}:`, ...lines].join("\n  "));
  }
  const changed = results.filter(({ changes }) => changes.length > 0).length;
  const passing = results.filter((_, index) =>
    findings[index]?.every(({ severity }) => severity !== "error"),
  );
  const failing = results.length - passing.length;
  report(
    `Changed ${changed} of ${plural(results.length, "tool")} for ${target}. Tools that still have errors: ${failing}.`,
  );

  const sources = new Map(results.map(({ tool, source }) => [tool, source]));
  const lax = passing.filter(({ source }) => isStrict(target) && lacksStrict(source));
  if (setsStrict) for (const { tool, source } of lax) sources.set(tool, withField(source, "strict", true));
  else if (lax.length > 0)
    report(
      `Strict mode is still off for ${plural(lax.length, "passing tool")}. --strict sets "strict": true.`,
    );
  const tools = board.tools.map((tool) => ({ ...tool, source: sources.get(tool) ?? tool.source }));
  const names = new Map(results.map(({ tool, source }) => [toolLabel(tool.source), toolLabel(source)]));
  return withToolsRenamed({ ...board, tools }, names);
}

/** What on the board follows a new name, and what does not. */
function consequences(board: Board, tool: Tool, fixed: string): string[] {
  const [before, after] = definitionsOf([tool.source, fixed]);
  if (!before || !after) return [];
  const lines: string[] = [];
  const hasScripts = board.tests.length > 0 || board.practiceReplies !== undefined;
  if (before.name !== after.name) {
    if (hasScripts || board.toolChoice.mode === "named" || board.toolChoice.mode === "subset")
      lines.push("The tool choice, the tests and the scripted replies follow the new name.");
    if (board.lesson || board.turns.flatMap(callsOf).some(({ name }) => name === before.name))
      lines.push("Calls already made, and a lesson's steps, keep the old name.");
  }
  const [old = {}, kept = {}] = [before, after].map(({ fn }) => asObject(asObject(fn.parameters).properties));
  const gone = Object.keys(old).filter((name) => !Object.hasOwn(kept, name));
  if (gone.length > 0 && (hasScripts || tool.fixtures.length > 0 || tool.handler.trim()))
    lines.push(`Change by hand any fixture, handler, test or scripted reply that uses: ${listed(gone)}.`);
  return lines;
}
