import { type Imported, importText } from "../engine/import/import-text";
import type { TextFault } from "../engine/json/parse";
import type { Outcome } from "../engine/outcome";
import { placesIn } from "./excerpt";
import { readInput } from "./read-input";
import { UsageError } from "./terminal";

export const importFile = (file: string): Promise<{ text: string; imported: Imported }> =>
  readFileWith(file, importText);

/** What `read` makes of a file. A fault in it ends the command, with its place and its line. */
export async function readFileWith<Value>(
  file: string,
  read: (text: string) => Promise<Outcome<Value, TextFault>>,
): Promise<{ text: string; imported: Value }> {
  const text = await readInput(file);
  const imported = await read(text);
  if (imported.ok) return { text, imported: imported.value };
  const { positionOf, excerptOf } = placesIn(text);
  const { line, column } = positionOf(imported.error);
  const shown = text.trim() && !text.includes("\0") ? `\n${excerptOf(imported.error)}` : "";
  throw new UsageError(`${file}:${line}:${column}: ${imported.error.message}${shown}`);
}
