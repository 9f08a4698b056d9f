import type { Board } from "../engine/board/format";
import type { Endpoint, Fetch } from "../engine/endpoint/endpoint";
import type { Effects } from "../engine/loop/effects";
import { practiceFetch } from "../engine/practice/practice-fetch";
import { countLazily } from "../engine/tokens/count-lazily";
import { nodeSandbox } from "./node-sandbox";

const network: Fetch = async (url, init) => (await import("./node-fetch")).nodeFetch(url, init);

/** The loop's effects on a board in memory. `read()` gives the board as the run left it. */
export function nodeEffects(
  board: Board,
  endpoint: Endpoint,
  { retries, signal }: Pick<Effects, "retries" | "signal">,
): Effects {
  let current = board;
  const practice = practiceFetch({ countTokens: countLazily, script: board.practiceReplies });
  return {
    read: () => current,
    update(change) {
      current = change(current);
    },
    connection: () => ({ endpoint, fetch: endpoint.provider === "practice" ? practice : network }),
    sandbox: nodeSandbox,
    countTokens: countLazily,
    retries,
    signal,
  };
}
