import type { Notice } from "../board/format";
import { describeFault, parseJson, tryParseJson } from "../json/parse";
import { canonicalJson, isObject, type Json, type JsonObject, stringifyJson } from "../json/value";
import { fail, type Outcome, ok } from "../outcome";
import type { Notices } from "./reply";

/** `text` holds the object, as the model spelt it. `quirk` is what the user's own parser would trip on. */
export type Arguments = { value: JsonObject; text: string; quirk?: Notice };

/** Reads argument text. Nothing is repaired: only spellings with one possible meaning are accepted. */
export function readArguments(text: string): Outcome<Arguments> {
  if (/^\s*(null\s*)?$/.test(text)) {
    const message = `A call's arguments were ${text.trim() || "empty"}, not {}. They were read as {}.`;
    return ok({ value: {}, text: "{}", quirk: { code: "arguments_empty", message } });
  }
  const parsed = parseJson(text);
  if (!parsed.ok)
    return fail(`The arguments are not valid JSON (${describeFault(parsed.error).replace(/\.$/, "")}).`);
  const { value } = parsed;
  if (isObject(value)) return ok({ value, text });
  const inner = typeof value === "string" && tryParseJson(value);
  if (typeof value !== "string" || !isObject(inner)) return fail("The arguments must be a JSON object.");
  const message =
    "A call's arguments were JSON-encoded twice, so one parse gives a string. They were unwrapped.";
  return ok({ value: inner, text: value, quirk: { code: "arguments_encoded_twice", message } });
}

/** What goes back in the history. Some servers refuse a history that holds broken JSON. */
export function echoArguments(text: string): string {
  const read = readArguments(text);
  return read.ok ? read.value.text : "{}";
}

/** An `arguments` field as text, whatever the server made of it. */
export function argumentText(value: Json | undefined, notices: Notices): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  notices.add(
    "arguments_not_text",
    "A call's arguments came as a JSON value, not as a string that holds JSON.",
  );
  return stringifyJson(value);
}

export const isWholeObject = (text: string): boolean =>
  text.trimEnd().endsWith("}") && isObject(tryParseJson(text));

/** The text that a call's streamed fragments stand for. Plain concatenation wins whenever it parses. */
export function joinFragments(fragments: string[], notices: Notices): string {
  const joined = fragments.join("");
  if (fragments.length < 2 || tryParseJson(joined) !== undefined) return joined;
  const last = fragments.at(-1) ?? "";
  const before = fragments.slice(0, -1).join("");
  const isSnapshots = fragments.every((fragment, i) => fragment.startsWith(fragments[i - 1] ?? ""));
  const endsInRepeat =
    last.startsWith(before) || canonicalJson(tryParseJson(before)) === canonicalJson(tryParseJson(last));
  if (isWholeObject(last) && (isSnapshots || endsInRepeat)) {
    notices.add(
      "arguments_repeated",
      "The stream repeated arguments that it had already sent. The last copy was used.",
    );
    return last;
  }
  const unpadded = [joined.replace(/^\{\}/, ""), last === "{}" ? before : ""].find(isWholeObject);
  if (unpadded === undefined) return joined;
  notices.add("arguments_padded", "The stream sent a stray {} beside a call's arguments. It was left out.");
  return unpadded;
}
