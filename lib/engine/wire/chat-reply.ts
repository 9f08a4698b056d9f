import {
  asArray,
  asObject,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { CallAssembler } from "./chat-calls";
import { type Draft, type Fold, Notices, type Reply, readUsage } from "./reply";

const OUTPUT_LIMIT = /^(length|max_tokens|model_length)$/i;
const GAVE_UP = /error|insufficient|abort|malformed/i;

/** Each goes back under the key that it came in: DeepSeek requires its own, and Groq refuses DeepSeek's. */
const REASONING_KEYS = ["reasoning_content", "reasoning", "reasoning_text"];
const OPAQUE_KEYS = ["extra_content", "reasoning_opaque"];

export class ChatFold implements Fold {
  private readonly notices = new Notices();
  private readonly calls = new CallAssembler(this.notices);
  private readonly echo: JsonObject = {};
  private readonly found: Pick<Reply, "finishReason" | "servedBy" | "usage" | "error"> = {};
  private text = "";
  private reasoning = "";
  private snapshot: JsonObject = {};
  private sawEvent = false;
  private sawChoices = false;
  private sawDelta = false;
  private sawMessage = false;

  push(event: JsonObject): void {
    const choice =
      asArray(event.choices)
        .map(asObject)
        .find(({ index }) => !index) ?? {};
    const groq = asObject(event.x_groq);
    const { found } = this;
    this.sawEvent = true;
    this.sawChoices ||= Array.isArray(event.choices);
    found.servedBy ||= asText(event.model) || undefined;
    found.usage = readUsage(event.usage ?? groq.usage ?? choice.usage) ?? found.usage;
    found.finishReason = asText(choice.finish_reason) || found.finishReason;
    found.error ||=
      event.error || choice.error || groq.error || (event.object === "error" ? event : undefined);
    if (isObject(choice.delta) && (this.sawDelta || !choice.message || event.object !== "chat.completion")) {
      this.sawDelta = true;
      this.add(choice.delta, (call) => this.calls.addFragment(call));
    } else if (isObject(choice.message) && !this.sawDelta) {
      this.sawMessage = true;
      this.add(choice.message, (call) => this.calls.addWhole(call));
    }
    if (this.sawDelta && isObject(choice.message)) this.snapshot = choice.message;
  }

  draft(): Draft {
    return { text: this.text, reasoning: this.reasoning, calls: this.calls.draft() };
  }

  finish(sawDone: boolean): Reply {
    // A whole message inside a stream supplies only what the deltas left out.
    const { content, tool_calls } = this.snapshot;
    this.add(
      { content: this.text ? null : content, tool_calls: this.calls.draft().length > 0 ? null : tool_calls },
      (call) => this.calls.addWhole(call),
    );
    const calls = this.calls.settle();
    const isForeign = !this.sawChoices && (this.sawEvent || !sawDone);
    const reason = this.found.finishReason ?? "";
    const isComplete = reason !== "" || sawDone || this.sawMessage;
    const isCut = OUTPUT_LIMIT.test(reason);
    if (isComplete && !isCut) this.noteFinishReason(reason, calls.length);
    return {
      ...this.draft(),
      ...this.found,
      calls,
      echo: Object.keys(this.echo).length > 0 ? stringifyJson(this.echo) : undefined,
      notices: this.notices.list(),
      ending: isForeign ? "foreign" : isCut ? "output_limit" : isComplete ? "complete" : "unfinished",
      error:
        this.found.error || (GAVE_UP.test(reason) ? `It gave up with finish_reason ${reason}.` : undefined),
    };
  }

  private noteFinishReason(reason: string, calls: number): void {
    const note = (message: string): void => this.notices.add("finish_reason", message);
    if (!reason) note("The reply had no finish_reason.");
    else if (reason === "content_filter") note("A content filter ended this reply.");
    else if (reason === "tool_calls" && calls === 0)
      note("finish_reason was tool_calls, but the reply holds no call.");
    else if (reason !== "tool_calls" && calls > 0) {
      note(`finish_reason was ${reason} although the reply holds calls. Test for tool_calls themselves.`);
    }
  }

  private add(message: JsonObject, addCall: (call: JsonObject) => void): void {
    this.addContent(message.content);
    if (asText(message.refusal)) {
      this.text += asText(message.refusal);
      this.notices.add("refusal", "The model refused. Its words came in the refusal field, not in content.");
    }
    let thought = "";
    for (const key of REASONING_KEYS) {
      if (typeof message[key] !== "string") continue;
      thought ||= message[key];
      if (message[key] || key === "reasoning_content") this.echo[key] = asText(this.echo[key]) + message[key];
    }
    for (const key of OPAQUE_KEYS) if (message[key]) this.echo[key] = message[key];
    if (Array.isArray(message.reasoning_details)) {
      const details = message.reasoning_details.map(asObject);
      this.echo.reasoning_details = details.reduce(mergeDetail, asArray(this.echo.reasoning_details));
      thought ||= details.map((detail) => asText(detail.text ?? detail.summary)).join("");
    }
    this.reasoning += thought;
    const calls = asArray(message.tool_calls).map(asObject);
    if (
      calls.length === 0 &&
      isObject(message.function_call) &&
      Object.values(message.function_call).some(Boolean)
    ) {
      this.notices.add("legacy_call", "The call came in the old function_call field, not in tool_calls.");
      calls.push({ index: 0, function: message.function_call });
    }
    for (const call of calls) addCall(call);
  }

  /** Mistral sends content as a list of text and thinking parts. */
  private addContent(content: Json | undefined): void {
    this.text += asText(content);
    for (const part of asArray(content).map(asObject)) {
      this.notices.add("content_parts", "content came as a list of parts, not as a string.");
      this.text += asText(part.text);
      this.reasoning += asText(part.thinking);
      for (const thought of asArray(part.thinking)) this.reasoning += asText(asObject(thought).text);
    }
  }
}

/** OpenRouter streams one reasoning entry in pieces, and its signature last. */
function mergeDetail(details: Json[], piece: JsonObject): Json[] {
  const last = asObject(details.at(-1));
  const field =
    piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined;
  const isSealed = Boolean(last.signature && field && piece[field]);
  if (!field || isSealed || last.type !== piece.type || last.index !== piece.index)
    details.push({ ...piece });
  else {
    const filled = Object.entries(piece).filter(([key, value]) => value && !last[key]);
    details[details.length - 1] = {
      ...last,
      ...Object.fromEntries(filled),
      [field]: asText(last[field]) + asText(piece[field]),
    };
  }
  return details;
}
