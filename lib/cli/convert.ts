import { APIS, type Board } from "../engine/board/format";
import { boardText } from "../engine/board/open";
import type { EndpointOptions } from "../engine/endpoint/configured";
import { newEndpoint } from "../engine/endpoint/endpoint";
import { exportNextRequest } from "../engine/export/next-request";
import { exportProgram, LANGUAGES, type Language } from "../engine/export/program";
import { MODEL_PLACEHOLDER } from "../engine/export/program/plan";
import { exportTools, TOOL_FORMATS, type ToolFormat } from "../engine/export/tools";
import type { Imported } from "../engine/import/import-text";
import { describeFault } from "../engine/json/parse";
import { stringifyJson } from "../engine/json/value";
import { isStrict, type Target } from "../engine/lint/targets";
import { readDefinition, toolLabel } from "../engine/tools/definition";
import { plural } from "../engine/words";
import { endpointFromFlags } from "./environment";
import { fixBoard } from "./fix-board";
import { importFile } from "./import-file";
import { optimiseLater } from "./optimise-later";
import { print, report, UsageError } from "./terminal";

type Flags = EndpointOptions & { to: string; fix?: Target; strict?: boolean };
type Writer = (imported: Imported, flags: Flags) => string | Promise<string>;

const WRITERS = new Map<string, Writer>([
  ...TOOL_FORMATS.map((format): [string, Writer] => [format, ({ board }) => toolsText(board, format)]),
  ["board", ({ board }) => boardText(board).trimEnd()],
  ...([...LANGUAGES, "curl"] as const).map((format): [string, Writer] => [
    format,
    (imported, flags) => codeText(imported, flags, format),
  ]),
]);

export async function convert(file: string, flags: Flags): Promise<void> {
  const write = WRITERS.get(flags.to);
  if (!write)
    throw new UsageError(`There is no format "${flags.to}". Choose from ${[...WRITERS.keys()].join(", ")}.`);
  if (flags.strict && !isStrict(flags.fix))
    throw new UsageError("--strict needs --fix openai-strict or --fix anthropic-strict.");
  optimiseLater();
  const { imported } = await importFile(file);
  for (const note of imported.notes) report(note);
  const board = flags.fix ? fixBoard(imported.board, flags.fix, flags.strict) : imported.board;
  print(await write({ ...imported, board }, flags));
}

/** With no server named, code is for OpenAI or whichever server OPENAI_BASE_URL names, on the API that all speak. */
function codeText({ board, model, api }: Imported, flags: Flags, format: Language | "curl"): string {
  const own = { model: flags.model || model, api: flags.api ?? api };
  const endpoint = endpointFromFlags({ ...flags, ...own }) ?? newEndpoint("openai", { api: "chat" });
  const named = {
    ...endpoint,
    model: own.model || endpoint.model || MODEL_PLACEHOLDER,
    api: APIS.find((name) => name === own.api) ?? endpoint.api,
  };
  if (named.model === MODEL_PLACEHOLDER)
    report(`Replace ${MODEL_PLACEHOLDER}, or name a model with --model.`);
  const code = format === "curl" ? exportNextRequest(board, named) : exportProgram(board, named, format);
  if (!code.ok) throw new UsageError(code.error);
  return code.value.trimEnd();
}

function toolsText({ tools }: Board, format: ToolFormat): string {
  const enabled = tools.filter((tool) => tool.enabled);
  if (enabled.length < tools.length)
    report(`Left out ${plural(tools.length - enabled.length, "disabled tool")}.`);
  const definitions = enabled.map(({ source }) => {
    const definition = readDefinition(source);
    if (definition.ok) return definition.value;
    throw new UsageError(
      `The definition of ${toolLabel(source)} cannot be read at its ${describeFault(definition.error)}`,
    );
  });
  return stringifyJson(exportTools(definitions, format), 2);
}
