import type { Fault, Result, Verdict } from "../board/format";
import { type JsonObject, stringifyJson } from "../json/value";
import { fieldName } from "../schema/field-name";

/** A failure as a result, which tells the model what happened and lets it adjust. */
export const errorText = (error: string, message: string, more: JsonObject = {}): string =>
  stringifyJson({ error, message, ...more });

export const SKIPPED: Result = {
  source: "skipped",
  text: errorText("skipped", "The user moved on without running this call."),
};
export const DENIED: Result = {
  source: "denied",
  text: errorText("denied", "The user did not allow this call."),
};
export const TOOL_FAILED: string = errorText("tool_failed", "The tool could not complete this call.");

export function invalidResult({ code, message, faults }: Extract<Verdict, { kind: "invalid" }>): Result {
  const fields = faults.map((fault) => ({ field: fieldName(fault.pointer), problem: fault.message }));
  return { source: "invalid", text: errorText(code, message, fields.length > 0 ? { fields } : {}) };
}

export const SLOW_MS = 3000;

export const FAULT_LABELS: Record<Fault, string> = {
  error: "Error",
  empty: "Empty result",
  huge: "Huge result",
  slow: `Slow (${SLOW_MS / 1000} s)`,
};

export function faultResult(fault: Exclude<Fault, "slow">): Result {
  const row = (id: number): JsonObject => ({
    id,
    name: `Record ${id}`,
    status: id % 3 ? "active" : "archived",
    note: "A field that the model does not need.",
  });
  const huge = (): string =>
    stringifyJson({ rows: Array.from({ length: 500 }, (_, index) => row(index + 1)) });
  return { source: "fault", text: fault === "error" ? TOOL_FAILED : fault === "huge" ? huge() : "" };
}

/** Something to edit, for a tool with no mock. */
export const sampleResult = (args: JsonObject): string =>
  stringifyJson({ ...args, result: "Replace this with what the tool would return." }, 2);
