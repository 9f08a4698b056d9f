import { REDACTED } from "../engine/endpoint/redact";

/** Removes a key from a reply as it passes, also where it is split between chunks. */
export function withoutKey(body: ReadableStream<BufferSource>, key: string): ReadableStream<Uint8Array> {
  let held = "";
  const redacting = new TransformStream<string, string>({
    transform(chunk, output) {
      const text = (held + chunk).replaceAll(key, REDACTED);
      let start = Math.max(0, text.length - key.length + 1);
      while (!key.startsWith(text.slice(start))) start++;
      held = text.slice(start);
      output.enqueue(text.slice(0, start));
    },
    flush: (output) => output.enqueue(held),
  });
  return body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(redacting)
    .pipeThrough(new TextEncoderStream());
}
