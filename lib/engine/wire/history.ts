import type { Api, Call, ModelTurn, Turn, UserTurn } from "../board/format";
import type { Setup } from "../board/snapshots";
import { callsOf } from "../board/turns";
import { serverFingerprint } from "../endpoint/endpoint";
import { PROVIDERS } from "../endpoint/providers";
import { parseJson } from "../json/parse";
import { asObject, type Json, type JsonObject } from "../json/value";
import { MAX_DEPTH } from "../limits";
import { echoArguments } from "./arguments";

type SentCall = { id: string; name: string; arguments: string; echo?: JsonObject; result: Json };

/** `own`: this turn's opaque data is this server's, so `echo` may go back to it. */
export type Entry =
  | { kind: "user"; role: NonNullable<UserTurn["role"]> | "user"; content: Json }
  | { kind: "model"; own: boolean; text: string; echo?: Json; calls: SentCall[] };

/** The conversation as one server may see it. `raw` stands for everything before the entries. */
export type History = { raw?: { api: Api; body: JsonObject; own: boolean }; entries: Entry[] };

const PRACTICE = serverFingerprint(PROVIDERS.practice.baseUrl);
/** What every provider without a rule of its own takes. */
const PORTABLE_ID = /^[\w-]{1,40}$/;
const SHORT_ID = /^[a-zA-Z0-9]{9}$/;

/** Stored JSON text, which may hold a whole request around a value at the nesting limit. */
export function storedJson(text: string | undefined): Json | undefined {
  const parsed = text === undefined ? undefined : parseJson(text, 2 * MAX_DEPTH);
  return parsed?.ok ? parsed.value : undefined;
}

export function historyFor(path: Turn[], setup: Setup): History {
  const rawAt = path.findLastIndex((turn) => turn.kind === "raw");
  const turns = path.slice(Math.max(0, rawAt));
  // Imported data has no known maker. It belongs to the first real server that accepted it.
  const adopter = turns.find(
    (turn): turn is ModelTurn =>
      turn.kind === "model" && !turn.failure && (turn.sent?.server ?? PRACTICE) !== PRACTICE,
  );
  const ownsImported = (adopter?.sent?.server ?? setup.server) === setup.server;
  const usedIds = new Set<string>();

  function sentCall(call: Call, own: boolean): SentCall {
    const fits = setup.dialect.shortCallIds
      ? SHORT_ID.test(call.serverId)
      : own || PORTABLE_ID.test(call.serverId);
    const id = fits && (own || !usedIds.has(call.serverId)) ? call.serverId : call.id;
    usedIds.add(id);
    return {
      id,
      name: call.name,
      arguments: echoArguments(call.arguments),
      echo: own ? asObject(storedJson(call.echo)) : undefined,
      result: storedJson(call.result?.parts) ?? call.result?.text ?? "",
    };
  }

  const entries = turns.flatMap((turn): Entry[] => {
    if (turn.kind === "raw") return [];
    if (turn.kind === "user")
      return [{ kind: "user", role: turn.role ?? "user", content: storedJson(turn.parts) ?? turn.text }];
    if (turn.failure && !turn.text) return [];
    const own = turn.sent ? turn.sent.server === setup.server && turn.sent.api === setup.api : ownsImported;
    const echo = own && !turn.failure ? storedJson(turn.echo) : undefined;
    return [
      { kind: "model", own, text: turn.text, echo, calls: callsOf(turn).map((call) => sentCall(call, own)) },
    ];
  });
  const first = turns[0];
  const raw =
    first?.kind === "raw"
      ? { api: first.api, body: asObject(storedJson(first.body)), own: ownsImported }
      : undefined;
  return { raw, entries };
}
