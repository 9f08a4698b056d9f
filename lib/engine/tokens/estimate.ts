import { asArray, asObject, asText, type Json, type JsonObject } from "../json/value";
import { renderTool, TOOLS_CLOSING, TOOLS_OPENING } from "./render-tools";

/** The o200k token count of each text. */
export type CountTokens = (texts: string[]) => Promise<number[]>;

/** Texts to count, and the tokens that frame them. */
export type Piece = { texts: string[]; framing: number };

export const PART_KINDS = ["tools", "system", "messages", "results"] as const;
export type PartKind = (typeof PART_KINDS)[number];
export type Breakdown = Record<PartKind, number>;

const MESSAGE_FRAMING = 4;
const REPLY_PRIMER = 3;

/** gpt-5 changed the layout and added a preamble. Other makers' models get the older, plainer one. */
const hasNewLayout = (model: string): boolean => /\bgpt-([5-9]|\d\d)\b/.test(model) && !/gpt-35/.test(model);

/** Every request holds the same tools, which are read once and so are the same objects. */
const rendered = { old: new WeakMap<JsonObject, string>(), new: new WeakMap<JsonObject, string>() };

/** A tool's text with the separator before it, which is where the tokenizer splits. */
export function toolText(fn: JsonObject, model: string): string {
  const isNew = hasNewLayout(model);
  const known = rendered[isNew ? "new" : "old"];
  const text = known.get(fn) ?? `;\n\n${renderTool(fn, !isNew).slice(0, -1)}`;
  known.set(fn, text);
  return text;
}

export const contentText = (content: Json | undefined): string =>
  asText(content) ||
  asArray(content)
    .map((part) => asText(asObject(part).text))
    .join("");

function toolsPiece(functions: JsonObject[], model: string, hasSystem: boolean): Piece {
  if (functions.length === 0) return { texts: [], framing: 0 };
  const preamble = hasNewLayout(model) ? 80 + (hasSystem ? MESSAGE_FRAMING : 0) : 0;
  return {
    texts: [
      TOOLS_OPENING.slice(0, -4),
      ...functions.map((fn) => toolText(fn, model)),
      `;\n\n${TOOLS_CLOSING}`,
    ],
    // Tools join the system message, or get one of their own.
    framing: preamble + (hasSystem ? 0 : MESSAGE_FRAMING) - 1,
  };
}

export const messagePiece = (text: string): Piece => ({ texts: [text], framing: MESSAGE_FRAMING });

/** A model's text and calls. The framing of a call covers its result's too. */
function replyPiece(text: string, calls: { name: string; arguments: string }[], model: string): Piece {
  if (calls.length === 0) return messagePiece(text);
  const isNew = hasNewLayout(model);
  const framing = calls.length === 1 ? (isNew ? 19 : 13) : isNew ? 3 + 13 * calls.length : 39;
  return {
    texts: [text, ...calls.flatMap((call) => [call.name, call.name, call.arguments])],
    framing: framing + (text ? MESSAGE_FRAMING : 0),
  };
}

/** The size of each piece, from one round of counting. */
export async function measure(pieces: Piece[], count: CountTokens): Promise<number[]> {
  const counts = await count(pieces.flatMap((piece) => piece.texts));
  let next = 0;
  return pieces.map((piece) => piece.texts.reduce((sum) => sum + (counts[next++] ?? 0), piece.framing));
}

/** The input tokens of a Chat Completions request, by part. */
export async function estimateRequest(body: JsonObject, count: CountTokens): Promise<Breakdown> {
  const model = asText(body.model);
  const messages = asArray(body.messages).map(asObject);
  const functions = asArray(body.tools).map((tool) => asObject(asObject(tool).function));
  const system = messages.find(({ role }) => role === "system" || role === "developer");
  const named = asText(asObject(asObject(body.tool_choice).function).name);
  const parts: [PartKind, Piece][] = [
    ["tools", toolsPiece(functions, model, system !== undefined)],
    ["tools", named && !hasNewLayout(model) ? { texts: [named], framing: 8 } : { texts: [], framing: 0 }],
    ["messages", { texts: [], framing: REPLY_PRIMER }],
    ...messages.map((message): [PartKind, Piece] => {
      const text = contentText(message.content);
      if (message === system) return ["system", messagePiece(functions.length > 0 ? `${text}\n\n` : text)];
      if (message.role === "tool") return ["results", { texts: [text], framing: 0 }];
      const calls = asArray(message.tool_calls).map((call) => {
        const fn = asObject(asObject(call).function);
        return { name: asText(fn.name), arguments: asText(fn.arguments) };
      });
      return ["messages", replyPiece(text, calls, model)];
    }),
  ];
  const sizes = await measure(
    parts.map(([, piece]) => piece),
    count,
  );
  const breakdown = { tools: 0, system: 0, messages: 0, results: 0 };
  for (const [index, [kind]] of parts.entries()) breakdown[kind] += sizes[index] ?? 0;
  return breakdown;
}

export const totalOf = (breakdown: Breakdown): number =>
  PART_KINDS.reduce((sum, kind) => sum + breakdown[kind], 0);

/** The output tokens of a reply. */
export async function estimateOutput(
  reply: { text: string; reasoning: string; calls: { name: string; arguments: string }[] },
  count: CountTokens,
): Promise<number> {
  const texts = [reply.text, reply.reasoning, ...reply.calls.flatMap((call) => [call.name, call.arguments])];
  const [size = 0] = await measure([{ texts, framing: 7 * reply.calls.length }], count);
  return size;
}
