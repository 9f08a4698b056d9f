import { readFileSync } from "node:fs";
import type { TextFault } from "../../json/parse";
import { type Imported, importText } from "../import-text";

export const CASES = new URL("../cases/", import.meta.url);
export const caseText = (name: string): string => readFileSync(new URL(name, CASES), "utf8");

/** Imports a text, or a value as indented JSON, and fails the test if it is refused. */
export async function imported(input: unknown): Promise<Imported> {
  const outcome = await importText(typeof input === "string" ? input : JSON.stringify(input, null, 2));
  if (!outcome.ok) throw new Error(`Refused at line ${outcome.error.line}: ${outcome.error.message}`);
  return outcome.value;
}

export async function refused(input: unknown): Promise<TextFault> {
  const outcome = await importText(typeof input === "string" ? input : JSON.stringify(input, null, 2));
  if (outcome.ok)
    throw new Error(`Imported as ${outcome.value.syntax}: ${JSON.stringify(outcome.value.board)}`);
  return outcome.error;
}

export const toolsOf = ({ board }: Imported): unknown[] => board.tools.map((tool) => JSON.parse(tool.source));
