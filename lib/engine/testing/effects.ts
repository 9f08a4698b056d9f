import type { Board } from "../board/format";
import { type Endpoint, type Fetch, newEndpoint } from "../endpoint/endpoint";
import type { Effects } from "../loop/effects";
import { practiceFetch } from "../practice/practice-fetch";
import { sandboxJobs } from "../sandbox/jobs";
import type { Sandbox } from "../sandbox/sandbox";
import { countLazily } from "../tokens/count-lazily";

/** The real validator and QuickJS, on this thread. Nothing can terminate it, so give it no endless pattern. */
export const inProcessSandbox: Sandbox = {
  validate: async (schemaText, valueText) => sandboxJobs.validate(schemaText, valueText),
  runHandler: sandboxJobs.runHandler,
};

export type TestEffects = Effects & {
  /** Assign to these to switch servers in mid-conversation. */
  endpoint: Endpoint;
  fetch: Fetch;
  /** Each request's exact body, and the same parsed. */
  bodies: string[];
  requests: ReturnType<typeof JSON.parse>[];
};

/** Effects on a board in memory. They talk to the practice model, unless given a `fetch`. */
export function testEffects(board: Board, options: Partial<TestEffects> = {}): TestEffects {
  let current = board;
  const recorded: Fetch = (url, init) => {
    effects.bodies.push(String(init.body));
    effects.requests.push(JSON.parse(String(init.body)));
    return effects.fetch(url, init);
  };
  const effects: TestEffects = {
    read: () => current,
    update(change) {
      current = change(current);
    },
    connection: () => ({ endpoint: effects.endpoint, fetch: recorded }),
    endpoint: options.fetch ? testEndpoint() : newEndpoint("practice"),
    fetch: practiceFetch({ countTokens: countLazily, script: board.practiceReplies }),
    sandbox: inProcessSandbox,
    countTokens: countLazily,
    retries: 0,
    signal: new AbortController().signal,
    bodies: [],
    requests: [],
    ...options,
  };
  return effects;
}

/** An address that only a scripted fetch answers. */
export const testEndpoint = (fields: Partial<Endpoint> = {}): Endpoint =>
  newEndpoint("custom", { baseUrl: "http://scripted.invalid/v1", model: "test-model", ...fields });
