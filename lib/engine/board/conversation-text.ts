import { newEndpoint } from "../endpoint/endpoint";
import { stringifyJson } from "../json/value";
import { formatUsage } from "../tokens/cost";
import { buildRequest, setupOf } from "../wire/request";
import type { Board, Turn } from "./format";
import { conversation } from "./turns";

/** The conversation as Chat Completions messages. A call that still waits has no result among them. */
export function conversationAsMessages(board: Board): string {
  const path = conversation(board).map((turn) => (turn.kind === "raw" ? { ...turn, edited: false } : turn));
  const setup = { ...setupOf(board, newEndpoint("custom"), board.toolChoice), tools: [] };
  const messages = buildRequest(setup, path).json.messages as unknown[];
  const last = path.at(-1);
  const calls = last?.kind === "model" && !last.failure ? last.calls : [];
  const firstResult = messages.length - calls.length;
  return stringifyJson(
    messages.filter((_, index) => index < firstResult || calls[index - firstResult]?.result),
    2,
  );
}

export function conversationAsMarkdown(board: Board): string {
  const system = board.system.trim() ? ["## System", board.system] : [];
  return `${[`# ${board.name}`, ...system, ...conversation(board).flatMap(section)].join("\n\n")}\n`;
}

function section(turn: Turn): string[] {
  if (turn.kind === "user") return [turn.role ? "## System" : "## User", turn.text];
  if (turn.kind === "raw") return ["## Request", fenced(turn.body)];
  const { usage, sent, failure } = turn;

  const facts = [sent?.model, usage && formatUsage(usage)].filter(Boolean);
  return [
    `## Model${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`,
    turn.text,
    ...turn.calls.flatMap((call) => [
      "Call:",
      fenced(`${call.name} ${call.arguments}`),
      ...(call.result ? ["Result:", fenced(call.result.text)] : []),
    ]),
    ...(failure ? ["Failed:", fenced(failure.message)] : []),
  ].filter(Boolean);
}

/** The fence is longer than any inside it, so that the text stays text. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
