// Opening the lessons and examples that the server holds, each at its own URL.
import { deleteRecord, listBoards, readRecord } from "../browser/board-records";
import { replayJournals } from "../browser/journal";
import type { Board } from "../engine/board/format";
import { openBoard } from "../engine/board/open";
import { newId } from "../engine/id";
import { tryParseJson } from "../engine/json/parse";
import { fileOf, SOURCE_NAME, type Source } from "../engine/lessons/catalogue";
import { fail, type Outcome } from "../engine/outcome";
import { clip } from "../engine/words";
import { useOpenBoard } from "./board";
import { addBoard, openFirstBoard, refreshBoards, switchBoard } from "./boards";
import { setView, toast } from "./view";

const KINDS = ["lesson", "example"] as const;

/** A learner's board has its source in its id, which is how it is found again. */
const prefixOf = ({ kind, name }: Source): string => `${kind}.${name}.`;

export function sourceOf(boardId: string): Source | undefined {
  const [first, name] = boardId.split(".");
  const kind = KINDS.find((each) => each === first);
  return kind && name ? { kind, name } : undefined;
}

async function fetchBoard(source: Source): Promise<Outcome<Board>> {
  const missing = fail(`There is no ${source.kind} named "${clip(source.name, 80)}".`);
  if (!SOURCE_NAME.test(source.name)) return missing;
  try {
    const response = await fetch(fileOf(source));
    if (response.status === 404) return missing;
    if (response.ok) return openBoard(tryParseJson(await response.text()));
  } catch {
    // Said below.
  }
  return fail(`The ${source.kind} could not be loaded. Check that Callboard's server is running.`);
}

const showFromTheStart = (): void =>
  setView({
    pane: { name: "main" },
    main: "transcript",
    toolTab: "definition",
    inspectorTab: "tokens",
    target: undefined,
  });

/** Opens the learner's own board, or else makes it. Gives the reason if it cannot. */
async function open(source: Source): Promise<string | undefined> {
  const isOpen = (): boolean => useOpenBoard.getState().id.startsWith(prefixOf(source));
  const own = (await listBoards().catch(() => [])).find(({ id }) => id.startsWith(prefixOf(source)));
  if (isOpen()) return;
  showFromTheStart();
  if (own) await switchBoard(own);
  if (isOpen()) return;
  const board = await fetchBoard(source);
  if (!board.ok) return board.error;
  await addBoard(board.value, prefixOf(source) + newId());
}

let opening: Promise<void> | undefined;

/** One at a time, so that a double click makes one board. */
function alone(task: () => Promise<string | undefined>): Promise<void> {
  opening ??= task()
    .then((problem) => void (problem && toast(problem)))
    .finally(() => {
      opening = undefined;
    });
  return opening;
}

export const openSource = (source: Source): Promise<void> => alone(() => open(source));

/** The page's first board, where its URL names one. */
export async function openFromUrl(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const kind = KINDS.find((each) => query.has(each)) ?? "lesson";
  await replayJournals();
  const problem = await open({ kind, name: query.get(kind) ?? "" });
  if (!problem) return;
  await openFirstBoard();
  toast(problem);
}

async function replaceBoard(source: Source, board: Board): Promise<void> {
  const { id } = useOpenBoard.getState();
  showFromTheStart();
  await addBoard(board, prefixOf(source) + newId());
  if (id.startsWith(prefixOf(source))) await deleteRecord(id).catch(() => {});
  await refreshBoards();
}

export const startOver = (source: Source): Promise<void> =>
  alone(async () => {
    const fresh = await fetchBoard(source);
    if (!fresh.ok) return fresh.error;
    const { board } = useOpenBoard.getState();
    await replaceBoard(source, fresh.value);
    toast(`Started ${board.name} over.`, () => replaceBoard(source, board));
  });

export type Standing = { done: number; steps: number };

/** How far this browser has come in each lesson that it has begun, by name. */
export async function readStandings(): Promise<Map<string, Standing>> {
  await refreshBoards();
  const standings = new Map<string, Standing>();
  for (const { id } of await listBoards().catch(() => [])) {
    const source = sourceOf(id);
    if (source?.kind !== "lesson" || standings.has(source.name)) continue;
    const { lesson, progress } = (await readRecord(id))?.value ?? {};
    if (progress && Array.isArray(lesson?.steps))
      standings.set(source.name, {
        done: progress.step + Number(progress.isDone),
        steps: lesson.steps.length,
      });
  }
  return standings;
}

/** The address bar names the open lesson, and stops naming it once another board is open. */
function showInUrl(boardId: string): void {
  const url = new URL(location.href);
  const source = sourceOf(boardId);
  for (const kind of KINDS) url.searchParams.delete(kind);
  if (source) url.searchParams.set(source.kind, source.name);
  history.replaceState(history.state, "", url);
}

useOpenBoard.subscribe(({ id }, before) => id !== before.id && showInUrl(id));
if (useOpenBoard.getState().id) showInUrl(useOpenBoard.getState().id);
