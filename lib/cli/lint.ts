import { type Imported, importEach } from "../engine/import/import-text";
import type { Span } from "../engine/import/literal";
import { toPointer } from "../engine/json/value";
import { TARGETS, type Target } from "../engine/lint/targets";
import { formatCount } from "../engine/words";
import { placesIn } from "./excerpt";
import { readFileWith } from "./import-file";
import { type Fault, otherFaults, toolFaults } from "./lint-faults";
import { fixAdvice, groupByRule, ruleTable, verdicts } from "./lint-summary";
import { optimiseLater } from "./optimise-later";
import { print, report, UsageError } from "./terminal";

/** What Callboard itself sends. No one schema passes every target, so "all" would fail almost any file. */
const DEFAULT_TARGET: Target = "openai";

/** Past this many faults in tools, a list of them all buries what matters, so each rule shows a few. */
const MAX_LISTED = 30;
const EXAMPLES = 2;

type Flags = { target?: string[]; all?: boolean; json?: boolean };
type Linted = { file: string; text: string; requests: Imported[]; targets: Target[]; faults: Fault[] };

export async function lint(file: string, flags: Flags): Promise<void> {
  const targets = [...new Set(flags.target ?? [DEFAULT_TARGET])].map(asTarget);
  optimiseLater();
  const { text, imported: requests } = await readFileWith(file, importEach);
  const faults = requests.flatMap((imported) => [
    ...toolFaults(imported, targets),
    ...otherFaults(imported, targets),
  ]);
  for (const note of new Set(requests.flatMap(({ notes }) => notes))) report(note);
  const linted = { file, text, requests, targets, faults };
  print(flags.json ? asJson(linted) : asText(linted, flags.all));
  if (faults.some(({ wordings }) => wordings.some(({ severity }) => severity === "error")))
    process.exitCode = 1;
}

function asTarget(name: string): Target {
  const target = TARGETS.find((known) => known === name);
  if (!target) throw new UsageError(`There is no target "${name}". Choose from ${TARGETS.join(", ")}.`);
  return target;
}

/** In the order of the text, but the history's come last, where a terminal leaves them in sight. */
const inOrder = (faults: Fault[]): { fault: Fault; span: Span }[] =>
  faults
    .map((fault) => ({ fault, span: fault.locate() }))
    .sort((a, b) => Number(!a.fault.inTool) - Number(!b.fault.inTool) || a.span.offset - b.span.offset);

function asJson({ text, faults }: Linted): string {
  const { positionOf } = placesIn(text);
  const findings = inOrder(faults).flatMap(({ fault: { rule, wordings, inTool }, span }) => {
    const { line, column } = positionOf(span);
    const tool = inTool?.tool.name;
    const pointer = inTool && toPointer(inTool.path);
    return wordings.map(({ severity, message, targets }) => ({
      rule,
      severity,
      message,
      tool,
      pointer,
      targets,
      line,
      column,
    }));
  });
  return JSON.stringify({ findings }, null, 2);
}

function asText({ file, text, requests, targets, faults }: Linted, all = false): string {
  const groups = groupByRule(faults);
  const examples = new Set(groups.flatMap((group) => [...group.faults].slice(0, EXAMPLES)));
  const isShort = all || faults.filter(({ inTool }) => inTool).length <= MAX_LISTED;
  const shown = isShort ? faults : faults.filter((fault) => !fault.inTool || examples.has(fault));
  const { positionOf, excerptOf } = placesIn(text);
  const described = inOrder(shown).map(({ fault: { rule, wordings, inTool }, span }) => {
    const { line, column } = positionOf(span);
    const lines = wordings.map(({ severity, message, targets }) => {
      const about = inTool ? `${rule} in ${inTool.tool.name}, on ${targets.join(", ")}` : rule;
      return `${file}:${line}:${column}: ${severity}: ${message} [${about}]\n`;
    });
    return lines.join("") + excerptOf(span);
  });
  const hidden = faults.length - shown.length;
  return [
    ...described,
    faults.length > 1 && ruleTable(groups, targets),
    verdicts(requests, targets, faults),
    hidden > 0 && `Each rule's first faults are shown above. --all lists the other ${formatCount(hidden)}.`,
    // Of several requests, `convert` would read only the last.
    requests.length === 1 && fixAdvice(file, requests[0] as Imported, groups),
  ]
    .filter(Boolean)
    .join("\n\n");
}
