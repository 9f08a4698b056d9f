import { createParser } from "eventsource-parser";
import { parseJson, tryParseJson } from "../json/parse";
import { isObject, type Json, type JsonObject } from "../json/value";

export type BodyEnd = {
  /** Told from the bytes, since servers mislabel their replies. */
  form: "stream" | "json" | "cut" | "other";
  sawDone: boolean;
  /** How many events were not JSON. */
  unreadable: number;
  /** The body, unless it was a stream. */
  text: string;
};

/** Turns a reply's text into JSON events, whether it is an event stream or one document. */
export class EventDecoder {
  sawDone = false;
  private sawEvent = false;
  private unreadable = 0;
  private text = "";
  private readonly parser = createParser({
    onEvent: ({ event, data }) => this.onData(data, event === "error"),
    // llama.cpp has reported failures on a line named `error`, which is no field of the standard.
    onError: ({ field, value }) => field === "error" && this.onData(value ?? "", true),
  });

  constructor(private readonly emit: (event: JsonObject, raw: string) => void) {}

  feed(text: string): void {
    if (!this.sawEvent) this.text += text;
    this.parser.feed(text);
  }

  end(): BodyEnd {
    const { unreadable } = this;
    // The last event may lack its blank line. If it was cut instead, it is not counted as unreadable.
    this.parser.feed("\n\n");
    if (this.sawEvent) return { form: "stream", sawDone: this.sawDone, unreadable, text: "" };
    const text = this.text.trim();
    const isJson = /^[[{]/.test(text) && this.emitAll(text, false);
    const form = isJson ? "json" : /^($|[[{:]|event:)/.test(text) ? "cut" : "other";
    return { form, sawDone: false, unreadable, text };
  }

  private onData(data: string, isError: boolean): void {
    this.sawEvent = true;
    if (this.sawDone || !data.trim()) return;
    if (data.trim() === "[DONE]") this.sawDone = true;
    else if (this.emitAll(data, isError)) return;
    else if (isError) this.emit({ error: data }, data);
    else this.unreadable++;
  }

  /** One JSON value, or one a line from a server that leaves out the blank lines. */
  private emitAll(text: string, isError: boolean): boolean {
    const whole = parseJson(text);
    const lines = whole.ok ? [text] : text.split("\n").filter((line) => line.trim());
    const endsInDone = lines.at(-1)?.trim() === "[DONE]";
    if (endsInDone) lines.pop();
    if (!whole.ok && lines.some((line) => tryParseJson(line) === undefined)) return false;
    for (const line of lines) {
      const values: Json[] = [whole.ok ? whole.value : (tryParseJson(line) ?? null)].flat();
      for (const value of values) {
        if (isError) this.emit(isObject(value) && value.error ? value : { error: value }, line);
        else if (isObject(value)) this.emit(value, line);
      }
    }
    this.sawDone ||= endsInDone;
    return true;
  }
}
