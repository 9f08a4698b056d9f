// What a test does in place of the person, and of the model.
import type { Board, Call, ModelTurn, Tool } from "../board/format";
import { storeSetup } from "../board/snapshots";
import { addTurn, modelTurn } from "../board/turns";
import { newEndpoint } from "../endpoint/endpoint";
import { newId } from "../id";
import type { JsonObject } from "../json/value";
import { type Answer, answerCall } from "../mocks/answer-call";
import { fittingEntries } from "../mocks/fixtures";
import { DENIED } from "../mocks/results";
import type { Sandbox } from "../sandbox/sandbox";
import { readArguments } from "../wire/arguments";
import { setupOf } from "../wire/request";
import type { Test } from "./format";

const SCRIPT_MODEL = "script";

export const isScripted = (turn: ModelTurn): boolean => turn.sent?.model === SCRIPT_MODEL && !turn.timing;

/** It counts as a round, and a real server sees it as a turn that was made elsewhere. */
export function addScriptedTurn(
  board: Board,
  { text = "", calls }: NonNullable<Test["script"][number]>,
): Board {
  const setup = setupOf(board, newEndpoint("practice", { model: SCRIPT_MODEL }), board.toolChoice);
  const { snapshots, sent } = storeSetup(board.snapshots, setup);
  const made = calls.map((call) => ({ ...call, id: newId(), serverId: newId() }));
  return addTurn({ ...board, snapshots }, modelTurn(board.head, { text, calls: made, sent }));
}

type Entry = { tool?: string; when: string };

/** The decisions of one trial. */
export class StandIn {
  private readonly used = new Set<Entry>();
  /** A test that expects a call to wait leaves alone whatever it does not answer itself. */
  readonly leavesWaiting: boolean;

  constructor(
    private readonly test: Test,
    private readonly sandbox: Sandbox,
  ) {
    this.leavesWaiting = test.expectations.some(
      (item) => item.kind === "stopped" && item.stop === "awaiting_results",
    );
  }

  approval(call: Call): "approve" | Answer | undefined {
    const entry = this.take(this.test.approvals, call.name, call);
    if (!entry && this.leavesWaiting) return undefined;
    return entry?.allow ? "approve" : { result: DENIED };
  }

  async result(board: Board, call: Call, tool: Tool | undefined): Promise<Answer | undefined> {
    if (call.verdict?.kind === "unchecked") return undefined;
    const mock = (): Promise<Answer | undefined> => answerCall(board, call, tool, this.sandbox);
    if (call.verdict?.kind === "invalid") return mock();
    const fixture = (name?: string): Answer | undefined => {
      const found = this.take(this.test.fixtures, name, call);
      return found && { result: { source: "fixture", text: found.result } };
    };
    return fixture(call.name) ?? (this.leavesWaiting ? undefined : await mock()) ?? fixture(undefined);
  }

  /** Entries that fit the same call are used in turn, and the last one stays. One with a `when` goes first. */
  private take<Item extends Entry>(entries: Item[], tool: string | undefined, call: Call): Item | undefined {
    const read = readArguments(call.arguments);
    const args: JsonObject = read.ok ? read.value.value : {};
    const own = entries.filter((entry) => (entry.tool || undefined) === tool);
    const fitting = fittingEntries(own, args);
    const entry = fitting.find((candidate) => !this.used.has(candidate)) ?? fitting.at(-1);
    if (entry) this.used.add(entry);
    return entry;
  }
}
