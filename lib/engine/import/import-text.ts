import { faultAt, type TextFault } from "../json/parse";
import { exceedsMaxBytes, tooLarge } from "../limits";
import { fail, type Outcome, ok } from "../outcome";
import { type Imported, importDocuments } from "./import-documents";
import { Unreadable } from "./literal";
import { recognise, splitRequests } from "./shapes/recognise";
import { readText } from "./syntax/read-text";
import { type Reading, replaceIn } from "./syntax/source";

export type { Imported };

/** Reads tools, a request or a board from whatever people paste or save. Nothing in the text is run. */
export const importText = (text: string): Promise<Outcome<Imported, TextFault>> =>
  withReading(text, importDocuments);

/** The same, but each of several requests, as in JSON Lines, is imported by itself. */
export const importEach = (text: string): Promise<Outcome<Imported[], TextFault>> =>
  withReading(text, (reading) => {
    const requests = reading.documents.filter((document) => recognise(document)?.kind === "request");
    if (requests.length < 2) return [importDocuments(reading)];
    // An article may show a reply between its requests.
    const known = reading.documents.filter((document) => recognise(document));
    return known.map((document) => importDocuments({ ...reading, documents: [document] }));
  });

async function withReading<Value>(
  text: string,
  use: (reading: Reading) => Value,
): Promise<Outcome<Value, TextFault>> {
  const refuse = (message: string) => fail(faultAt(text, 0, 0, message));
  if (exceedsMaxBytes(text)) return refuse(tooLarge("This text"));
  if (text.includes("\0"))
    return refuse("This text holds NUL characters, so it is UTF-16 or not text at all. Save it as UTF-8.");
  if (!text.trim()) return refuse("There is nothing to import: the text is empty.");
  try {
    const source = replaceIn({ text, origin: (offset) => offset }, /^\uFEFF+|\r\n?/g, (match) =>
      match.startsWith("\r") ? "\n" : "",
    );
    const reading = await readText(source);
    return ok(use({ ...reading, documents: reading.documents.flatMap(splitRequests) }));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const offset = Math.min(error.span.offset, text.length);
    const length = Math.min(error.span.length, text.length - offset);
    return fail(faultAt(text, offset, length, causeAt(text, offset) ?? error.message));
  }
}

/** What a document, a terminal or a program does to a text, and no parser names. */
function causeAt(text: string, offset: number): string | undefined {
  const char = text.charAt(offset);
  if (/[“”„‘’]/.test(char))
    return "This is a curly quote, as a word processor types it. Use straight quotes.";
  if (/[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]/.test(char))
    return "This is a non-breaking or invisible space. Use an ordinary one.";
  if (char === "\x1b") return "This is a terminal's colour code. Save the text without colours.";
  if (/^-?(?:NaN|Infinity)\b/.test(text.slice(offset, offset + 10)))
    return "JSON has no NaN or Infinity. Write a number.";
  return undefined;
}
