import type { Call, Failure, ModelTurn, Notice } from "../board/format";
import { type Setup, storeSetup } from "../board/snapshots";
import { addTurn, changeTurn, conversation, modelTurn } from "../board/turns";
import { newId } from "../id";
import { exceedsMaxBytes, tooLarge } from "../limits";
import { sleep } from "../sleep";
import { estimateOutput, estimateRequest, totalOf } from "../tokens/estimate";
import { FAILURE_ADVICE } from "../wire/advice";
import { type Exchange, exchange, hasBegun } from "../wire/exchange";
import type { ReplyCall } from "../wire/reply";
import { buildRequest, type Request } from "../wire/request";
import { retryDelay } from "../wire/retry";
import { asChatRequest } from "../wire/translate";
import type { Connection } from "../wire/transport";
import type { Activity, Effects } from "./effects";
import { skipIfLeftBehind } from "./moves";
import { nextSetup } from "./next-request";
import { replyNotices, truncationNotice } from "./notices";

/** A turn is saved this way before its request goes out, so that is how a reload finds it. */
const NEVER_FINISHED: Failure = {
  kind: "interrupted",
  message: "The page was closed or reloaded before this reply was complete.",
};

type OnRequest = (request: Activity["request"]) => void;

/** Sends the next request, and adds its reply or its failure to the conversation. */
export async function ask(effects: Effects, onRequest: OnRequest): Promise<void> {
  const board = effects.read();
  const connection = effects.connection();
  const path = conversation(board);
  const setup = nextSetup(board, connection.endpoint);
  const request = buildRequest(setup, path);
  const { snapshots, sent } = storeSetup(board.snapshots, setup);
  const turn = modelTurn(board.head, { sent, failure: NEVER_FINISHED });
  const change = (fields: Partial<ModelTurn>): void =>
    effects.update((current) => changeTurn(current, turn.id, () => fields));
  onRequest({ turnId: turn.id });
  effects.update((current) => addTurn({ ...current, snapshots }, turn));
  if (exceedsMaxBytes(request.body)) {
    change({ failure: { kind: "context_length", message: `${tooLarge("The request")} It was not sent.` } });
    return onRequest(undefined);
  }

  const { result, retried } = await withRetries(connection, request, effects, (retry) =>
    onRequest({ turnId: turn.id, retry }),
  );
  const settled = settle(result, setup, retried);
  change(settled);
  effects.update((current) => skipIfLeftBehind(current, turn.id));
  onRequest(undefined);
  effects.onEvents?.(turn.id, result.events);

  const { usage } = result.reply;
  // Text takes about four characters a token, so a count near that needs no estimate to confirm it.
  const looksShort = usage && request.body.length > Math.max(2000, 5 * usage.input);
  if (usage ? !looksShort : result.failure && !hasBegun(result.reply)) return;
  const input = totalOf(await estimateRequest(asChatRequest(request.json), effects.countTokens));
  const truncated = usage && truncationNotice(usage, input);
  if (truncated) change({ notices: [...settled.notices, truncated] });
  if (!usage)
    change({
      usage: { input, output: await estimateOutput(result.reply, effects.countTokens), estimated: true },
    });
}

async function withRetries(
  connection: Connection,
  request: Request,
  effects: Effects,
  onRetry: (retry: NonNullable<Activity["request"]>["retry"]) => void,
): Promise<{ result: Exchange; retried: Failure[] }> {
  const retried: Failure[] = [];
  for (;;) {
    const result = await exchange(connection, request, effects);
    const wait = retried.length < effects.retries ? retryDelay(result, retried.length) : undefined;
    if (wait === undefined || !result.failure) return { result, retried };
    onRetry({ failure: result.failure, at: Date.now() + wait, attempt: retried.length + 1 });
    await sleep(wait, effects.signal);
    if (effects.signal.aborted) return { result, retried };
    retried.push(result.failure);
    onRetry(undefined);
  }
}

function settle(
  { reply, failure, timing }: Exchange,
  setup: Setup,
  retried: Failure[],
): Partial<ModelTurn> & { notices: Notice[] } {
  const { ending: _, ...fields } = reply;
  const { calls, notices: idNotices } = identify(reply.calls);
  const notices = failure ? [] : [...reply.notices, ...idNotices, ...replyNotices(reply, setup)];
  const [cause] = retried;
  if (cause) {
    const title = FAILURE_ADVICE[cause.kind].title.toLowerCase();
    notices.push({
      code: "retried",
      message: `Retried ${retried.length === 1 ? "once" : `${retried.length} times`} (${title}): ${cause.message}`,
    });
  }
  return { ...fields, calls, notices, failure, timing };
}

/** Each call needs an id of its own, or its result cannot name it. */
function identify(received: ReplyCall[]): { calls: Call[]; notices: Notice[] } {
  const seen = new Set<string>();
  let notice: Notice | undefined;
  const calls = received.map((call) => {
    const id = newId();
    const isUsable = call.serverId !== "" && !seen.has(call.serverId);
    seen.add(call.serverId);
    if (isUsable) return { ...call, id };
    notice = call.serverId
      ? { code: "id_repeated", message: "Two calls shared an id. The later one was given a new id." }
      : { code: "id_missing", message: "A call came without an id, so it was given one." };
    return { ...call, id, serverId: id };
  });
  return { calls, notices: notice ? [notice] : [] };
}
