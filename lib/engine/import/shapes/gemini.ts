import { fingerprint } from "../../id";
import { asArray, asObject, asText, type Json, type JsonObject, stringifyJson } from "../../json/value";
import { chatToolChoice } from "../../wire/tool-choice";
import {
  assistantMessage,
  type ChatEntry,
  type Converted,
  chatCall,
  contentOf,
  dataPart,
  namedChoice,
  omit,
  textPart,
  withoutBlanks,
} from "./chat-form";

const CHAT_NAMES: Record<string, string> = {
  model: "model",
  temperature: "temperature",
  topP: "top_p",
  maxOutputTokens: "max_tokens",
  stopSequences: "stop",
  seed: "seed",
  presencePenalty: "presence_penalty",
  frequencyPenalty: "frequency_penalty",
};

/** Gemini takes every field in snake case too. */
const fieldsOf = (value: Json | undefined): JsonObject =>
  Object.fromEntries(
    Object.entries(withoutBlanks(asObject(value))).map(([key, item]) => [
      key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()),
      item,
    ]),
  );

/** It also takes one item for a list of them, and its SDKs take a string for a text. */
const listOf = (value: Json | undefined): JsonObject[] =>
  [value ?? []].flat().map((item) => (typeof item === "string" ? { text: item } : fieldsOf(item)));
const partsOf = (content: JsonObject): JsonObject[] =>
  "parts" in content || "role" in content ? listOf(content.parts) : [content];

/** `leftOut` collects the names of what Chat Completions has no place for. */
export function fromGemini(request: JsonObject, leftOut: Set<string>): Converted {
  const { generationConfig, config, ...rest } = fieldsOf(request);
  const body = { ...rest, ...fieldsOf(config), ...fieldsOf(generationConfig) };
  const { thinkingLevel, ...thinking } = fieldsOf(body.thinkingConfig);
  const fields = withoutBlanks({
    ...Object.fromEntries(Object.entries(CHAT_NAMES).map(([own, chat]) => [chat, body[own]])),
    reasoning_effort: asText(thinkingLevel).toLowerCase() || null,
    tool_choice: choiceOf(fieldsOf(fieldsOf(body.toolConfig).functionCallingConfig)),
  });
  const known = ["contents", "tools", "toolConfig", "systemInstruction", "thinkingConfig"];
  for (const field of Object.keys({ ...omit(body, [...known, ...Object.keys(CHAT_NAMES)]), ...thinking }))
    leftOut.add(field);

  const system = listOf(body.systemInstruction).flatMap(partsOf);
  const entries = conversationOf(listOf(body.contents), leftOut);
  if (system.length > 0) {
    const content = system.map((part) => asText(part.text)).join("\n\n");
    entries.unshift({ message: { role: "system", content }, from: 0 });
  }
  return { entries, fields };
}

function choiceOf({ mode, allowedFunctionNames }: JsonObject): Json {
  const names = asArray(allowedFunctionNames);
  const word = asText(mode).toLowerCase();
  if (word === "none") return word;
  const required = word === "any";
  if (names.length === 0) return required ? "required" : word ? "auto" : null;
  if (names.length === 1 && required) return namedChoice(names[0]);
  return chatToolChoice({ mode: "subset", names: names.map(asText), required }) ?? null;
}

function conversationOf(contents: JsonObject[], leftOut: Set<string>): ChatEntry[] {
  // Ids are optional here: results then answer the calls of their name in order.
  let unanswered: { id: Json; name: Json | undefined }[] = [];
  return contents.flatMap((content, from): ChatEntry[] => {
    const parts: Json[] = [];
    const calls: Json[] = [];
    const results: JsonObject[] = [];
    const thoughts: string[] = [];
    for (const [index, part] of partsOf(content).entries()) {
      const invented = fingerprint(`call ${from} ${index}`);
      const { thoughtSignature } = part;
      if (part.functionCall) {
        const { id, name, args } = asObject(part.functionCall);
        if (calls.length === 0) unanswered = [];
        unanswered.push({ id: id || invented, name });
        calls.push({
          ...chatCall(id || invented, name, stringifyJson(args ?? {})),
          ...(thoughtSignature && { extra_content: { google: { thought_signature: thoughtSignature } } }),
        });
      } else if (part.functionResponse) {
        const { id, name, response, ...more } = fieldsOf(part.functionResponse);
        const byId = unanswered.findIndex((call) => call.id === id);
        const at = byId >= 0 ? byId : unanswered.findIndex((call) => call.name === name);
        const [call] = at >= 0 ? unanswered.splice(at, 1) : [];
        const text = stringifyJson(response ?? {});
        const media = listOf(more.parts).map(chatPart);
        const result = contentOf([textPart(text), ...media]);
        results.push({ role: "tool", tool_call_id: call?.id ?? id ?? name, content: result });
      } else {
        if (thoughtSignature) leftOut.add("thoughtSignature on text");
        if (part.thought) thoughts.push(asText(part.text));
        else parts.push(chatPart(part));
      }
    }
    const entries = results.map((message) => ({ message, from }));
    if (calls.length > 0 || (content.role === "model" && results.length === 0))
      return [
        ...entries,
        { message: assistantMessage(parts, calls), from, reasoning: thoughts.join("\n\n") },
      ];
    if (parts.length === 0 && results.length > 0) return entries;
    return [...entries, { message: { role: "user", content: contentOf(parts) }, from }];
  });
}

function chatPart(part: JsonObject): JsonObject {
  if (typeof part.text === "string") return textPart(part.text);
  const { mimeType, data, fileUri } = fieldsOf(part.inlineData ?? part.fileData);
  if (data) return dataPart(asText(mimeType), asText(data));
  if (!fileUri) return part;
  return asText(mimeType).startsWith("image/")
    ? { type: "image_url", image_url: { url: fileUri } }
    : { type: "file", file: { file_id: fileUri } };
}
