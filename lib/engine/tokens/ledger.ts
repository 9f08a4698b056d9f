import type { Board, ModelTurn, RawTurn, Turn } from "../board/format";
import { restoreSetup, type Setup } from "../board/snapshots";
import { conversation } from "../board/turns";
import type { Endpoint } from "../endpoint/endpoint";
import { nextSetup } from "../loop/next-request";
import { requestJson } from "../wire/request";
import { asChatRequest } from "../wire/translate";
import { type Breakdown, type CountTokens, estimateRequest, PART_KINDS, totalOf } from "./estimate";

/** One request's input. Unless it is `estimated`, the total is the server's and only its split is ours. `number` counts failed requests too. */
export type RequestSize = {
  turnId?: string;
  number?: number;
  parts: Breakdown;
  total: number;
  estimated: boolean;
};

export type Ledger = {
  requests: RequestSize[];
  next: RequestSize;
  /** The server's tokens for each of ours, where its reports tell. */
  rate?: number;
  /** For each turn, how many later requests carried it. */
  timesSent: Map<string, number>;
};

const byPart = (size: (kind: keyof Breakdown) => number): Breakdown =>
  Object.fromEntries(PART_KINDS.map((kind) => [kind, size(kind)])) as Breakdown;
const NOTHING = byPart(() => 0);

const turnSizes = new WeakMap<Turn, { model: string; size: Promise<Breakdown> }>();

/** Where the conversation's input tokens went. Each turn is measured once, however many requests carried it. */
export async function ledgerOf(board: Board, endpoint: Endpoint, count: CountTokens): Promise<Ledger> {
  const path = conversation(board);
  const now = nextSetup(board, endpoint);
  const sizeOf = (setup: Setup, turns: Turn[]): Promise<Breakdown> =>
    estimateRequest(asChatRequest(requestJson(setup, turns)), count);
  const bare: Setup = { ...now, api: "chat", tools: [], system: "" };
  const empty = await sizeOf(bare, []);
  const added = await Promise.all(
    path.map((turn) => {
      if (turn.kind === "raw") return empty;
      const known = turnSizes.get(turn);
      const size = known?.model === now.model ? known.size : sizeOf(bare, [turn]);
      turnSizes.set(turn, { model: now.model, size });
      return size;
    }),
  );

  // What a request starts with: its tools, and its prompt or the raw turn that stands for its history.
  const openings = new Map<string, Breakdown>();
  let raw: RawTurn | undefined;
  let history = NOTHING;
  async function estimate(parent: string | null, key: string, setup: () => Setup): Promise<Breakdown> {
    const base = raw ? [{ ...raw, edited: raw.edited && raw.id === parent }] : [];
    const fullKey = `${key} ${raw?.id} ${base[0]?.edited}`;
    const opening = openings.get(fullKey) ?? (await sizeOf(setup(), base));
    openings.set(fullKey, opening);
    return byPart((kind) => opening[kind] + history[kind]);
  }

  const requests: RequestSize[] = [];
  const reports: Report[] = [];
  let number = 0;
  for (const [index, turn] of path.entries()) {
    if (turn.kind === "model" && turn.sent) number++;
    if (turn.kind === "model" && turn.sent && turn.usage) {
      const { sent } = turn;
      const key = `${sent.tools} ${sent.system} ${sent.model} ${sent.api} ${JSON.stringify(sent.toolChoice)}`;
      const parts = await estimate(turn.parent, key, () => restoreSetup(board.snapshots, sent));
      const reported = trustedInput(turn);
      requests.push({
        turnId: turn.id,
        number,
        ...scaled(parts, reported ?? totalOf(parts)),
        estimated: !reported,
      });
      if (reported && sent.model === now.model && sent.server === now.server)
        reports.push({ ours: totalOf(parts), theirs: reported });
    }
    const before = history;
    if (turn.kind === "raw") raw = turn;
    history =
      turn.kind === "raw"
        ? NOTHING
        : byPart((kind) => before[kind] + (added[index]?.[kind] ?? 0) - empty[kind]);
  }
  const parts = await estimate(board.head, "next", () => now);
  const { total, rate } = calibrate(totalOf(parts), reports);
  return { requests, next: { ...scaled(parts, total), estimated: true }, rate, timesSent: timesSent(path) };
}

const trustedInput = ({ usage, notices }: ModelTurn): number | undefined =>
  usage?.estimated || notices.some(({ code }) => code === "prompt_truncated") ? undefined : usage?.input;

function scaled(parts: Breakdown, total: number): Pick<RequestSize, "parts" | "total"> {
  const shares = byPart((kind) => Math.floor((parts[kind] * total) / totalOf(parts)));
  return { parts: { ...shares, messages: shares.messages + total - totalOf(shares) }, total };
}

type Report = { ours: number; theirs: number };

/** Goes on from the last reported count. Two reports tell a different tokenizer from a fixed overhead. */
function calibrate(ours: number, reports: Report[]): { total: number; rate?: number } {
  const [first] = reports;
  const last = reports.at(-1);
  if (!first || !last) return { total: ours };
  const growth = last.ours - first.ours;
  const measured = Math.abs(growth) >= 100 ? (last.theirs - first.theirs) / growth : last.theirs / last.ours;
  const rate = Math.min(2.5, Math.max(0.5, measured));
  const total =
    ours >= last.ours ? last.theirs + (ours - last.ours) * rate : (ours * last.theirs) / last.ours;
  return { total: Math.round(total), rate };
}

function timesSent(path: Turn[]): Map<string, number> {
  const times = new Map<string, number>();
  let later = 0;
  for (const turn of path.toReversed()) {
    times.set(turn.id, later);
    if (turn.kind === "raw") later = 0;
    else if (turn.kind === "model" && turn.sent && turn.usage) later++;
  }
  return times;
}
