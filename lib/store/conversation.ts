// What a person does in the transcript.
import type { Api, Board, Call, ModelTurn, Result, UserTurn } from "../engine/board/format";
import * as rewind from "../engine/board/rewind";
import { changeCall, findTurn, newestBelow } from "../engine/board/turns";
import { stringifyJson } from "../engine/json/value";
import * as moves from "../engine/loop/moves";
import { toolFor } from "../engine/loop/next-step";
import { sendProblem } from "../engine/loop/send-problem";
import { mockFor, withFixture } from "../engine/mocks/fixtures";
import { sampleResult } from "../engine/mocks/results";
import type { Remedy } from "../engine/wire/advice";
import { readArguments } from "../engine/wire/arguments";
import { currentBoard, draftOf, patchBoard, setDraft, updateBoard } from "./board";
import { changeEndpoint, currentEndpoint } from "./endpoints";
import { checkWaitingCalls, stepOf, stop, useRun, work } from "./run";
import { changeFixtures, changeTool, roomProblem } from "./tools";
import { setView, toast, useView } from "./view";

/** Says what is wrong before the conversation is touched. */
function canSend(): boolean {
  const problem = sendProblem(currentBoard(), currentEndpoint());
  useRun.setState({ problem });
  return !problem;
}

export function send(): void {
  const { draft } = currentBoard();
  if (useRun.getState().isWorking || useView.getState().main !== "transcript") return;
  if (!draft.trim()) return void resume();
  if (!canSend()) return;
  updateBoard((board) => moves.sendMessage({ ...board, draft: "" }, draft));
  work();
}

/** Goes on from a pause. In step mode, that lets one request through. */
export function resume(): void {
  work((loop) => (stepOf(currentBoard()).kind === "ask" ? loop.step() : loop.advance()));
}

export function continueRun(): void {
  updateBoard(moves.continueRun);
  resume();
}

/** Moves to another place in the tree. Nothing is deleted, so undoing is only moving back. */
async function move(change: (board: Board) => Board, undoable?: string): Promise<void> {
  if (useRun.getState().isWorking) await stop();
  const { head, draft } = currentBoard();
  updateBoard(change);
  const taken = currentBoard().draft ? "" : draft;
  setView({ inspected: undefined, toast: undefined });
  useRun.setState({ problem: undefined });
  if (undoable) toast(undoable, () => move((board) => ({ ...board, head, draft: board.draft || taken })));
}

async function branch(change: (board: Board) => Board, undoable?: string): Promise<void> {
  await move(change, undoable);
  work();
}

export async function runAgain(): Promise<void> {
  if (canSend()) await branch(moves.runAgain);
}

export async function regenerate(turn: ModelTurn): Promise<void> {
  const undoable = turn.failure ? undefined : "Asked again, on a new branch.";
  if (canSend()) await branch((board) => moves.rewindTo(board, turn.id), undoable);
}

export async function applyRemedy(turn: ModelTurn, remedy: Remedy): Promise<void> {
  if (remedy.endpoint) changeEndpoint(remedy.endpoint);
  if (remedy.board) patchBoard(remedy.board);
  await regenerate(turn);
}

export const newConversation = (): Promise<void> => move(moves.newConversation);

export async function switchBranch(turnId: string): Promise<void> {
  await move((board) => ({ ...board, head: newestBelow(board.turns, turnId) }));
  checkWaitingCalls();
}

export async function editMessage(turn: UserTurn, text: string): Promise<void> {
  setDraft(turn.id, undefined);
  await branch((board) => rewind.editMessage(board, turn, text), "Edited the message, on a new branch.");
}

export async function editResult(turnId: string, call: Call, text: string): Promise<void> {
  setDraft(call.id, undefined);
  await branch((board) => {
    const turn = findTurn(board.turns, turnId);
    return turn?.kind === "model" ? rewind.editResult(board, turn, call, text) : board;
  }, "Edited the result, on a new branch.");
}

export const writeReply = (parent: string | null, reply: rewind.WrittenReply): Promise<void> =>
  branch(
    (board) =>
      rewind.writeReply(parent === board.head ? moves.skipWaitingCalls(board) : board, parent, reply),
    "Added your reply as the model's.",
  );

export async function sendRequest(api: Api, body: string): Promise<void> {
  const { draft } = currentBoard();
  // The typed message is usually part of the request that was edited.
  const left = draft.trim() && body.includes(JSON.stringify(draft)) ? "" : draft;
  await move(
    (board) => rewind.writeRequest({ ...board, draft: left }, api, body),
    "Sent the edited request.",
  );
  resume();
}

/** Typed text that a call did not get stays one click away. */
function offerTyped(call: Call, used?: string): void {
  const typed = draftOf(currentBoard(), call.id);
  if (typed?.trim() && typed !== used)
    toast("What you had typed was replaced.", () => setDraft(call.id, typed));
}

export function answer(turn: ModelTurn, call: Call, result: Result): void {
  offerTyped(call, result.text);
  work((loop) => loop.answer(turn, call, { result }));
}

export function approve(turn: ModelTurn, call: Call): void {
  updateBoard((board) => changeCall(board, turn.id, call.id, { approved: true }));
  work();
}

/** Returns the tool's fixture or handler result. With neither, it prefills a sample to edit. */
export function answerWithMock(turn: ModelTurn, call: Call): void {
  const tool = toolFor(currentBoard().tools, call.name);
  const read = readArguments(call.arguments);
  const args = read.ok ? read.value.value : {};
  const hasMock = tool && mockFor(tool, args);
  if (!hasMock) toast("This call has no mock yet, so here is a sample to edit.");
  offerTyped(call);
  if (!hasMock) return void setDraft(call.id, sampleResult(args));
  updateBoard((board) => changeCall(board, turn.id, call.id, { mocked: true }));
  work();
}

export function saveAsFixture(call: Call, result: string): void {
  const tool = toolFor(currentBoard().tools, call.name);
  const args = readArguments(call.arguments);
  if (!tool || !args.ok) return;
  const saved = { when: stringifyJson(args.value.value), result };
  const fixtures = withFixture(tool.fixtures, saved);
  const replaced = tool.fixtures.filter((old) => !fixtures.includes(old));
  changeTool(tool.id, { fixtures });
  toast(`Saved as a fixture of ${call.name}.`, () =>
    changeFixtures(tool.id, (now) => [...replaced, ...now.filter((fixture) => fixture !== saved)]),
  );
}

/**
 * Turns a request's history into an ordinary conversation on this board, and sends nothing. What else differs from
 * the request as it was `built` goes into the tools and settings. Gives the reason if it cannot.
 */
export async function adoptRequest(body: string, built: string): Promise<string | undefined> {
  const [{ importText }, { carryEdits }] = await Promise.all([
    import("../engine/import/import-text"),
    import("../engine/board/carry-edits"),
  ]);
  const [edited, original] = await Promise.all([importText(body), importText(built)]);
  if (!edited.ok) return edited.error.message;
  const { turns, head, system } = edited.value.board;
  if (turns.length === 0 || turns.some(({ kind }) => kind === "raw"))
    return "This history holds something that ordinary turns cannot. It can only be sent as it stands.";
  const before = currentBoard();
  const changes = {
    system,
    ...carryEdits(before, original.ok ? original.value.board : before, edited.value.board),
  };
  const noRoom = roomProblem(before, changes.tools.length - before.tools.length);
  if (noRoom) return noRoom;
  await move((board) => ({ ...board, ...changes, turns: [...board.turns, ...turns], head }));
  checkWaitingCalls();
  const fields = Object.keys(changes) as (keyof typeof changes)[];
  toast("Its history is now a conversation, and your other edits are on the board.", () =>
    move((board) => {
      const untouched = fields.filter((field) => board[field] === changes[field]);
      return {
        ...board,
        ...Object.fromEntries(untouched.map((field) => [field, before[field]])),
        head: before.head,
      };
    }),
  );
}
