import { type Imported, importText } from "../engine/import/import-text";
import { placesIn } from "./excerpt";
import { readInput } from "./read-input";
import { UsageError } from "./terminal";

/** What a file holds. A fault in it ends the command, with its place and its line. */
export async function importFile(file: string): Promise<{ text: string; imported: Imported }> {
  const text = await readInput(file);
  const imported = await importText(text);
  if (imported.ok) return { text, imported: imported.value };
  const { line, column, excerpt } = placesIn(text)(imported.error);
  const shown = text.trim() && !text.includes("\0") ? `\n${excerpt}` : "";
  throw new UsageError(`${file}:${line}:${column}: ${imported.error.message}${shown}`);
}
