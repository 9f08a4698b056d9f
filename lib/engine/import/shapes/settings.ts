import type { Api, RequestSettings, ToolChoice } from "../../board/format";
import { asObject, type Json, type JsonObject, stringifyJson } from "../../json/value";
import { parseToolChoice } from "../../wire/tool-choice";
import { omit } from "./chat-form";

/** A request's fields, other than its model, messages and tools. What has no setting stays in `extra`. */
export function readSettings(
  fields: JsonObject,
  api: Api,
  notes: string[],
): { settings: RequestSettings; toolChoice: ToolChoice } {
  const rest = omit(fields, ["tool_choice", "function_call"]);
  const take = <Value extends Json>(
    name: string,
    fits: (value: Json) => value is Value,
  ): Value | undefined => {
    const value = rest[name] ?? null;
    if (value === null || fits(value)) delete rest[name];
    return fits(value) ? value : undefined;
  };
  const isFlag = (value: Json): value is boolean => typeof value === "boolean";
  const isLimit = (value: Json): value is number => Number.isSafeInteger(value) && Number(value) > 0;
  const settings: RequestSettings = {
    stream: take("stream", isFlag) ?? false,
    parallelToolCalls: take("parallel_tool_calls", isFlag),
    temperature: take("temperature", (value) => typeof value === "number"),
    extra: "",
  };
  if (api === "responses") {
    settings.outputLimit = take("max_output_tokens", isLimit);
    const { effort, ...reasoning } = asObject(rest.reasoning);
    if (typeof effort === "string") {
      settings.reasoningEffort = effort;
      rest.reasoning = reasoning;
      if (Object.keys(reasoning).length === 0) delete rest.reasoning;
    }
  } else {
    settings.reasoningEffort = take("reasoning_effort", (value) => typeof value === "string");
    for (const name of ["max_completion_tokens", "max_tokens"] as const) {
      const limit = settings.outputLimit ? undefined : take(name, isLimit);
      if (limit) Object.assign(settings, { outputLimit: limit, outputLimitName: name });
    }
  }
  if (Object.keys(rest).length > 0) settings.extra = stringifyJson(rest, 2);
  const toolChoice = parseToolChoice(fields.tool_choice ?? fields.function_call);
  if (!toolChoice) notes.push("The tool choice is not a choice among functions, so it became auto.");
  return { settings, toolChoice: toolChoice ?? { mode: "auto" } };
}
