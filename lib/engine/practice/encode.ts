// A decision in each API's own words, whole and as a stream.
import type { Api } from "../board/format";
import type { JsonObject } from "../json/value";
import type { Decision } from "./decide";

type Said = Decision & { id: string; model: string; wasCut: boolean; input: number; output: number };

type Encoder = {
  whole(said: Said): JsonObject;
  /** Server-sent events. */
  stream(said: Said, withUsage: boolean): string[];
};

/** A fixed time, so that equal requests get equal bytes. */
const CREATED = 1_798_804_800;

const pieces = (text: string): string[] => text.match(/\s*[\p{L}\d]{1,8}|\s*[^\p{L}\d]{1,3}/gu) ?? [];
const sse = (event: JsonObject): string =>
  `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

const hasMessage = ({ text, calls }: Said): boolean => text !== "" || calls.length === 0;

const finishReason = ({ wasCut, calls }: Said): string =>
  wasCut ? "length" : calls.length > 0 ? "tool_calls" : "stop";
const chatUsage = ({ input, output }: Said): JsonObject => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
});
const chatEnvelope = ({ id, model }: Said, object: string): JsonObject => ({
  id: `chatcmpl-${id}`,
  object,
  created: CREATED,
  model,
});

const chat: Encoder = {
  whole(said) {
    const calls = said.calls.map(({ id, ...fn }) => ({ id, type: "function", function: fn }));
    const message = {
      role: "assistant",
      content: hasMessage(said) ? said.text : null,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    return {
      ...chatEnvelope(said, "chat.completion"),
      choices: [{ index: 0, message, finish_reason: finishReason(said) }],
      usage: chatUsage(said),
    };
  },
  stream(said, withUsage) {
    const envelope = chatEnvelope(said, "chat.completion.chunk");
    const chunk = (delta: JsonObject, finish_reason: string | null = null): string =>
      sse({ ...envelope, choices: [{ index: 0, delta, finish_reason }] });
    return [
      chunk({ role: "assistant", content: hasMessage(said) ? "" : null }),
      ...pieces(said.text).map((content) => chunk({ content })),
      ...said.calls.flatMap(({ id, name, arguments: text }, index) => [
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
        ...pieces(text).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
      chunk({}, finishReason(said)),
      ...(withUsage ? [sse({ ...envelope, choices: [], usage: chatUsage(said) })] : []),
      "data: [DONE]\n\n",
    ];
  },
};

const textPart = (text: string): JsonObject => ({ type: "output_text", text, annotations: [] });

function outputItems(said: Said): JsonObject[] {
  const status = said.wasCut ? "incomplete" : "completed";
  const message = {
    type: "message",
    id: `msg_${said.id}`,
    status,
    role: "assistant",
    content: [textPart(said.text)],
  };
  const calls = said.calls.map(({ id, ...fn }, i) => ({
    type: "function_call",
    id: `fc_${said.id}${i}`,
    status,
    call_id: id,
    ...fn,
  }));
  return hasMessage(said) ? [message, ...calls] : calls;
}

const responses: Encoder = {
  whole: (said) => ({
    id: `resp_${said.id}`,
    object: "response",
    created_at: CREATED,
    model: said.model,
    status: said.wasCut ? "incomplete" : "completed",
    error: null,
    incomplete_details: said.wasCut ? { reason: "max_output_tokens" } : null,
    output: outputItems(said),
    usage: {
      input_tokens: said.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: said.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: said.input + said.output,
    },
  }),
  stream(said) {
    const response = responses.whole(said);
    const itemEvents = outputItems(said).flatMap((item, output_index): JsonObject[] => {
      const event = (type: string, fields: JsonObject): JsonObject => ({
        type: `response.${type}`,
        output_index,
        ...fields,
      });
      const within = (type: string, fields: JsonObject): JsonObject =>
        event(type, { item_id: item.id, ...fields });
      const call = said.calls[output_index - Number(hasMessage(said))];
      const middle = call
        ? [
            ...pieces(call.arguments).map((delta) => within("function_call_arguments.delta", { delta })),
            within("function_call_arguments.done", { name: call.name, arguments: call.arguments }),
          ]
        : [
            within("content_part.added", { content_index: 0, part: textPart("") }),
            ...pieces(said.text).map((delta) => within("output_text.delta", { content_index: 0, delta })),
            within("output_text.done", { content_index: 0, text: said.text }),
            within("content_part.done", { content_index: 0, part: textPart(said.text) }),
          ];
      const opened = { ...item, status: "in_progress", ...(call ? { arguments: "" } : { content: [] }) };
      return [event("output_item.added", { item: opened }), ...middle, event("output_item.done", { item })];
    });
    const created = {
      type: "response.created",
      response: { ...response, status: "in_progress", output: [], usage: null },
    };
    const events = [created, ...itemEvents, { type: `response.${response.status}`, response }];
    return events.map((event, sequence_number) => sse({ ...event, sequence_number }));
  },
};

export const ENCODERS: Record<Api, Encoder> = { chat, responses };
