import type { Board, ModelTurn, ToolChoice, Turn } from "../board/format";
import { restoreSetup, type Setup } from "../board/snapshots";
import { conversation } from "../board/turns";
import { dialectOf, type Endpoint, serverFingerprint } from "../endpoint/endpoint";
import { asArray, asObject, asText, isObject, type JsonObject, stringifyJson } from "../json/value";
import { definitionsOf, enabledSources } from "../tools/definition";
import { ADAPTERS } from "./adapters";
import { readExtra } from "./extra";
import { historyFor, storedJson } from "./history";
import { readToolChoice } from "./tool-choice";

export type Request = { json: JsonObject; body: string; stream: boolean };

/** What the board would be sent with now. */
export function setupOf(board: Board, endpoint: Endpoint, toolChoice: ToolChoice): Setup {
  const setup: Setup = {
    model: endpoint.model.trim(),
    api: endpoint.api,
    server: serverFingerprint(endpoint.baseUrl),
    toolChoice,
    tools: enabledSources(board.tools),
    system: board.system,
    settings: board.settings,
    dialect: dialectOf(endpoint, board.settings),
  };
  const edited = editedRequest(conversation(board), setup);
  if (!edited) return setup;
  // Its reply is judged by what the edited text asked for, not by the board.
  const { model, tools, parallel_tool_calls: parallel } = edited.json;
  return {
    ...setup,
    model: asText(model),
    tools: asArray(tools).map((tool) => stringifyJson(tool, 2)),
    toolChoice: readToolChoice(edited.json),
    settings: { ...setup.settings, parallelToolCalls: parallel === false ? false : undefined },
  };
}

function editedRequest(path: Turn[], setup: Setup): Request | undefined {
  const last = path.at(-1);
  if (last?.kind !== "raw" || !last.edited || last.api !== setup.api) return undefined;
  const json = asObject(storedJson(last.body));
  return { json, body: last.body, stream: json.stream === true };
}

/** The same setup and turns always give the same request, so requests need not be stored. */
export function buildRequest(setup: Setup, path: Turn[]): Request {
  const edited = editedRequest(path, setup);
  if (edited) return edited;
  const json = requestJson(setup, path);
  return { json, body: stringifyJson(json), stream: json.stream === true };
}

/** The same without its text, which takes longer to write than the rest does to build. */
export function requestJson(setup: Setup, path: Turn[]): JsonObject {
  const edited = editedRequest(path, setup);
  if (edited) return edited.json;
  const json = ADAPTERS[setup.api].buildRequest(setup, historyFor(path, setup), definitionsOf(setup.tools));
  const extra = readExtra(setup.settings.extra);
  const fields = Object.entries(extra.ok ? extra.value : {}).map(([key, value]) => {
    const built = json[key];
    return [key, isObject(built) && isObject(value) ? { ...built, ...value } : value];
  });
  return { ...json, ...Object.fromEntries(fields) };
}

/** The request that a turn answered. */
export function requestOf(board: Board, turn: ModelTurn): Request | undefined {
  return (
    turn.sent &&
    buildRequest(restoreSetup(board.snapshots, turn.sent), conversation({ ...board, head: turn.parent }))
  );
}
