import type { Board, ModelTurn, Verdict } from "../board/format";
import { restoreSetup } from "../board/snapshots";
import { stringifyJson } from "../json/value";
import type { Sandbox } from "../sandbox/sandbox";
import { type Definition, definitionsOf, enabledSources } from "../tools/definition";
import { readArguments } from "../wire/arguments";
import { clip } from "../words";

type Invalid = Extract<Verdict, { kind: "invalid" }>;
const invalid = (code: Invalid["code"], message: string, faults: Invalid["faults"] = []): Verdict => ({
  kind: "invalid",
  code,
  message,
  faults,
});

/** Judges each call by the tools that its request held, which the user may have edited since. */
export function checkCalls(board: Board, turn: ModelTurn, sandbox: Sandbox): Promise<Verdict[]> {
  const enabled = enabledSources(board.tools);
  const tools = definitionsOf(turn.sent ? restoreSetup(board.snapshots, turn.sent).tools : enabled);
  const wasCut = turn.notices.some(({ code }) => code === "output_limit");
  return Promise.all(
    turn.calls.map((call) => {
      if (
        wasCut &&
        call === turn.calls.at(-1) &&
        !(call.arguments.trim() && readArguments(call.arguments).ok)
      ) {
        return invalid("cut_off", "The output limit cut this call off before its arguments were complete.");
      }
      const tool = tools.find(({ name }) => name === call.name);
      if (tool) return checkArguments(tool, call.arguments, sandbox);
      const names = clip(tools.map(({ name }) => name).join(", "), 500);
      return invalid(
        "unknown_tool",
        `There is no tool named "${call.name}". ${names ? `The tools are: ${names}.` : "No tools were offered."}`,
      );
    }),
  );
}

export async function checkArguments({ fn }: Definition, text: string, sandbox: Sandbox): Promise<Verdict> {
  const args = readArguments(text);
  if (!args.ok) return invalid("broken_json", args.error);
  const faults = await sandbox.validate(stringifyJson(fn.parameters ?? {}), args.value.text);
  if (!faults.ok) return { kind: "unchecked", reason: faults.error };
  return faults.value.length > 0
    ? invalid("invalid_arguments", "The arguments do not match the tool's schema.", faults.value)
    : { kind: "valid" };
}
