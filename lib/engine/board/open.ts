import type { core } from "zod/mini";
import { tryParseJson } from "../json/parse";
import { isObject, stringifyJson, toPointer } from "../json/value";
import { fail, type Outcome, ok } from "../outcome";
import { BOARD_VERSION, type Board, boardFormat, type Sent, snapshotFormats } from "./format";

export const isBoard = (value: unknown): boolean => isObject(value) && value.format === "callboard";

/** The one gate for stored, saved and shared boards. The version is read before the shape. */
export function openBoard(value: unknown): Outcome<Board> {
  if (!isObject(value) || !isBoard(value))
    return fail('This is not a board: it lacks "format": "callboard".');
  if (typeof value.version === "number" && value.version > BOARD_VERSION) {
    return fail(
      `This board has format version ${value.version}. Update Callboard, which reads up to ${BOARD_VERSION}.`,
    );
  }
  const parsed = boardFormat.safeParse(value);
  if (!parsed.success) return fail(`This board is damaged at ${describeIssue(parsed.error)}`);
  const broken = brokenReference(parsed.data);
  return broken ? fail(`This board is damaged: ${broken}`) : ok(parsed.data);
}

/** Where the first fault is, and what it is. */
export function describeIssue(error: core.$ZodError): string {
  const [issue] = error.issues;
  const expected =
    issue && ("expected" in issue ? issue.expected : "values" in issue && issue.values.join(" or "));
  const cause = expected ? `expected ${expected}` : issue?.message;
  return `${toPointer(issue?.path.map(String) ?? [])}: ${cause}`;
}

export const boardText = (board: Board): string => `${stringifyJson(board, 2)}\n`;

function brokenReference({ turns, head, tools, snapshots }: Board): string | undefined {
  if (new Set(tools.map((tool) => tool.id)).size < tools.length) return "two tools have the same id.";
  const seen = new Set<string | null>([null]);
  const checked = new Set<string>();
  for (const turn of turns) {
    if (seen.has(turn.id)) return `two turns have the id ${turn.id}.`;
    if (!seen.has(turn.parent)) return `turn ${turn.id} has no parent before it.`;
    seen.add(turn.id);
    if (turn.kind !== "model") continue;
    if (new Set(turn.calls.map(({ id }) => id)).size < turn.calls.length)
      return `two calls of turn ${turn.id} have the same id.`;
    if (!turn.sent) continue;
    const key = [turn.sent.tools, turn.sent.system, turn.sent.settings, turn.sent.dialect].join();
    if (!checked.has(key) && !hasSnapshots(turn.sent, snapshots)) return `turn ${turn.id} lacks a snapshot.`;
    checked.add(key);
  }
  return seen.has(head) ? undefined : "its head is not one of its turns.";
}

function hasSnapshots(sent: Sent, snapshots: string[]): boolean {
  const read = (index: number) => tryParseJson(snapshots[index] ?? "");
  const tools = snapshotFormats.tools.safeParse(read(sent.tools));
  return (
    tools.success &&
    [...tools.data, sent.system].every((index) => index < snapshots.length) &&
    snapshotFormats.settings.safeParse(read(sent.settings)).success &&
    snapshotFormats.dialect.safeParse(read(sent.dialect)).success
  );
}
