import { type Imported, importEach } from "../engine/import/import-text";
import type { Span } from "../engine/import/literal";
import { stringifyJson } from "../engine/json/value";
import type { Severity } from "../engine/lint/finding";
import { lintTools } from "../engine/lint/lint-tools";
import { TARGETS, type Target } from "../engine/lint/targets";
import { toolLabel } from "../engine/tools/definition";
import { plural } from "../engine/words";
import { damageIn } from "./board-damage";
import { type Place, placesIn } from "./excerpt";
import { readFileWith } from "./import-file";
import { print, report, UsageError } from "./terminal";

/** What Callboard itself sends. No one schema passes every target, so "all" would fail almost any file. */
const DEFAULT_TARGET: Target = "openai";

/** A finding about the history or a lesson has no `tool` or `pointer`, and holds on every target. */
type FileFinding = {
  rule: string;
  severity: Severity;
  message: string;
  tool?: string;
  pointer?: string;
  targets: Target[];
  span: Span;
};

export async function lint(file: string, flags: { target?: string[]; json?: boolean }): Promise<void> {
  const targets = [...new Set(flags.target ?? [DEFAULT_TARGET])].map(asTarget);
  const { text, imported: requests } = await readFileWith(file, importEach);
  const placeOf = placesIn(text);
  const findings = requests.flatMap((imported) => [
    ...toolFindings(imported, targets),
    ...historyFindings(imported, targets),
    ...damageFindings(imported, targets),
  ]);
  for (const note of new Set(requests.flatMap(({ notes }) => notes))) report(note);
  if (flags.json) {
    const placed = findings.map(({ span, ...finding }) => {
      const { line, column } = placeOf(span);
      return { ...finding, line, column };
    });
    print(stringifyJson({ findings: placed }, 2));
  } else {
    const described = findings.map((finding) => describe(file, finding, placeOf(finding.span)));
    print([...described, summary(requests, targets, findings)].join("\n\n"));
  }
  if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
}

function asTarget(name: string): Target {
  const target = TARGETS.find((known) => known === name);
  if (!target) throw new UsageError(`There is no target "${name}". Choose from ${TARGETS.join(", ")}.`);
  return target;
}

/** What several targets say in the same words is said once. */
function toolFindings({ board, locate }: Imported, targets: Target[]): FileFinding[] {
  const enabled = [...board.tools.entries()].filter(([, tool]) => tool.enabled);
  const sources = enabled.map(([, tool]) => tool.source);
  const results = lintTools(sources, targets, { fixes: false });
  return enabled.flatMap(([index, { source }], position) => {
    const tool = toolLabel(source);
    const merged = new Map<string, FileFinding>();
    for (const target of targets) {
      for (const { rule, severity, message, pointer } of results[position]?.[target] ?? []) {
        const key = `${severity} ${pointer} ${message}`;
        const known = merged.get(key);
        if (known) known.targets.push(target);
        else
          merged.set(key, {
            rule,
            severity,
            message,
            tool,
            pointer,
            targets: [target],
            span: locate(index, pointer),
          });
      }
    }
    return [...merged.values()].sort((a, b) => a.span.offset - b.span.offset);
  });
}

const historyFindings = ({ history, locateMessage }: Imported, targets: Target[]): FileFinding[] =>
  history.map(({ rule, severity, message, path }) => ({
    rule,
    severity,
    message,
    targets,
    span: locateMessage(Number(path[1])),
  }));

const damageFindings = ({ board, locateField }: Imported, targets: Target[]): FileFinding[] =>
  locateField
    ? damageIn(board).map(({ rule, message, path }) => ({
        rule,
        severity: "error",
        message,
        targets,
        span: locateField(path),
      }))
    : [];

function describe(file: string, finding: FileFinding, { line, column, excerpt }: Place): string {
  const { rule, severity, message, tool, targets } = finding;
  const about = tool === undefined ? rule : `${rule} in ${tool}, on ${targets.join(", ")}`;
  return `${file}:${line}:${column}: ${severity}: ${message} [${about}]\n${excerpt}`;
}

function summary(requests: Imported[], targets: Target[], findings: FileFinding[]): string {
  const tools = requests.flatMap(({ board }) => board.tools);
  const enabled = tools.filter((tool) => tool.enabled).length;
  const disabled = tools.length - enabled;
  const width = Math.max(...targets.map((target) => target.length));
  const verdicts = targets.map((target) => {
    const count = (severity: Severity): number =>
      findings.filter((finding) => finding.severity === severity && finding.targets.includes(target)).length;
    const counts = `${plural(count("error"), "error")}, ${plural(count("warning"), "warning")}`;
    return `${count("error") > 0 ? "✗" : "✓"} ${target.padEnd(width)}  ${counts}`;
  });
  const among = requests.length > 1 ? ` in ${plural(requests.length, "request")}` : "";
  const skipped = disabled > 0 ? `, and left out ${plural(disabled, "disabled tool")}` : "";
  return [`Checked ${plural(enabled, "tool")}${among}${skipped}.`, ...verdicts].join("\n");
}
