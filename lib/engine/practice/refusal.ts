import type { Api } from "../board/format";
import { checkHistory } from "../history/check-history";
import { asArray, asObject, asText, type JsonObject } from "../json/value";
import { isForcing } from "../loop/guards";
import { errorResponse } from "../wire/error-response";
import { readToolChoice } from "../wire/tool-choice";
import { asChatRequest } from "../wire/translate";

const ROLES = ["system", "developer", "user", "assistant", "tool", "function"];
const TOOL_SHAPES: Record<Api, string> = {
  chat: '{"type": "function", "function": {"name": …}}',
  responses: '{"type": "function", "name": …}',
};

/** The 400 that a real server would give this request. */
export function refusal(api: Api, body: JsonObject): Response | undefined {
  const refuse = (param: string, message: string): Response => errorResponse(400, message, { param });
  const field = api === "chat" ? "messages" : "input";
  const request = asChatRequest(body);
  if (!body[field] || asArray(request.messages).length === 0)
    return refuse(field, `"${field}" must hold at least one message.`);
  const stray = asArray(body[field])
    .map(asObject)
    .findIndex(({ role, type }) => !ROLES.includes(asText(role)) && !(api === "responses" && type));
  if (stray >= 0) return refuse(field, `${field}[${stray}] needs a role, such as user or assistant.`);
  const fault = checkHistory(body).find(({ severity }) => severity === "error");
  if (fault) return refuse(field, fault.message);

  const tools = asArray(request.tools).map(asObject);
  const names = tools.map((tool) => asText(asObject(tool.function).name));
  const misshapen = tools.findIndex(({ type }, index) => !type || (type === "function" && !names[index]));
  if (misshapen >= 0)
    return refuse(`tools[${misshapen}]`, `tools[${misshapen}] must be ${TOOL_SHAPES[api]}.`);
  const choice = readToolChoice(body);
  if (choice.mode === "named" && !names.includes(choice.name))
    return refuse("tool_choice", `tool_choice names ${choice.name}, which is not among the tools.`);
  if (isForcing(choice) && tools.length === 0) return refuse("tool_choice", "tool_choice needs tools.");
}
