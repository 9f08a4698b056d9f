import type { Api, Board, Caps, Tool, ToolChoice } from "../../board/format";
import { callsOf } from "../../board/turns";
import { keyVariableOf } from "../../endpoint/configured";
import { cleanBaseUrl, type Endpoint } from "../../endpoint/endpoint";
import { PROVIDERS } from "../../endpoint/providers";
import { tryParseJson } from "../../json/parse";
import { asArray, canonicalJson, isObject, type Json, type JsonObject } from "../../json/value";
import { isForcing, unforced } from "../../loop/guards";
import { definitionsOf } from "../../tools/definition";
import { buildRequest, setupOf } from "../../wire/request";
import { headerVariable, publicBaseUrl } from "../curl";

type PlannedTool = { name: string; parameters?: Json; sideEffects: boolean; sample: Json };

/** What a program says, in any language. */
export type Plan = {
  api: Api;
  model: string;
  /** Absent where the SDK's own variables say where to go. */
  server?: { url: string; keyVariable: string; needsKey: boolean };
  /** Each extra header, and the variable that holds its value. */
  headers: [string, string][];
  /** The variables to set, as a line for the opening comment. */
  setup: string;
  system?: { role: string; text: string };
  /** The request's `tools`, as Callboard sends them. */
  definitions: Json[];
  tools: PlannedTool[];
  /** `later` is there when the first round's choice would keep the model from ever answering. */
  choice: { first: Json; later?: Json };
  /** Every other field of the request. */
  settings: JsonObject;
  caps: Caps;
};

export const MODEL_PLACEHOLDER = "YOUR_MODEL";
const OWN_FIELDS = "model messages input instructions tools tool_choice stream stream_options".split(" ");

export function planOf(board: Board, endpoint: Endpoint): Plan {
  const request = (choice: ToolChoice): JsonObject =>
    buildRequest(setupOf({ ...board, head: null }, endpoint, choice), []).json;
  const first = request(board.toolChoice);
  const { toolChoice } = board;
  const later = request(unforced(toolChoice));
  const keyVariable = keyVariableOf(endpoint);
  const isPractice = endpoint.provider === "practice";
  const server =
    isPractice || keyVariable === PROVIDERS.openai.keyVariable
      ? undefined
      : {
          url: cleanBaseUrl(endpoint.baseUrl),
          keyVariable,
          needsKey: !PROVIDERS[endpoint.provider].keyOptional,
        };
  const headers = Object.keys(endpoint.headers).map((name): [string, string] => [name, headerVariable(name)]);
  const variables = [keyVariable, ...headers.map(([, variable]) => variable)].join(", ");
  const system = board.system.trim() ? board.system : first.instructions;
  return {
    api: endpoint.api,
    model: endpoint.model.trim() || MODEL_PLACEHOLDER,
    server,
    headers,
    setup: isPractice
      ? `For Callboard's practice model, set OPENAI_BASE_URL=${publicBaseUrl(endpoint)} and any OPENAI_API_KEY.`
      : `It reads ${variables}${server ? "" : " and, for another server, OPENAI_BASE_URL"}.`,
    system:
      typeof system === "string" ? { role: board.settings.systemRole ?? "system", text: system } : undefined,
    definitions: asArray(first.tools),
    tools: plannedTools(board),
    choice: {
      first: first.tool_choice ?? "auto",
      later: isForcing(toolChoice) && !board.keepForcing ? (later.tool_choice ?? "auto") : undefined,
    },
    settings: Object.fromEntries(
      Object.entries(first).filter(([key, value]) => value !== undefined && !OWN_FIELDS.includes(key)),
    ),
    caps: board.caps,
  };
}

/** Of two tools with one name the first answers, as it does on the board. */
function plannedTools(board: Board): PlannedTool[] {
  const seen = resultsSeen(board);
  const planned = new Map<string, PlannedTool>();
  for (const tool of board.tools.filter(({ enabled }) => enabled)) {
    const [definition] = definitionsOf([tool.source]);
    if (!definition || planned.has(definition.name)) continue;
    const { name, fn } = definition;
    planned.set(name, {
      name,
      parameters: fn.parameters,
      sideEffects: tool.sideEffects,
      sample: sampleOf(tool, seen.get(name)),
    });
  }
  return [...planned.values()];
}

/** The newest result that each tool gave. */
function resultsSeen(board: Board): Map<string, string> {
  const calls = board.turns.flatMap(callsOf);
  return new Map(
    calls.flatMap(({ name, result }) =>
      result && ["hand", "fixture", "handler", "imported"].includes(result.source)
        ? [[name, result.text]]
        : [],
    ),
  );
}

function sampleOf(tool: Tool, seen: string | undefined): Json {
  const fixture = tool.fixtures[0]?.result;
  const text = tool.answer === "handler" ? (seen ?? fixture) : (fixture ?? seen);
  if (text === undefined) return { result: "Replace this with what the tool would return." };
  const value = tryParseJson(text);
  // It stays text where a literal would round one of its numbers.
  const isData = isObject(value) || Array.isArray(value);
  return isData && canonicalJson(value) === canonicalJson(JSON.parse(text)) ? value : text;
}
