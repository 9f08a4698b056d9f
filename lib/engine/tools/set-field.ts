import { applyEdits, modify } from "jsonc-parser";
import { functionPath, readDefinition } from "./definition";

/** Sets one field of the function, and leaves the rest of the text as it was. */
export function withField(source: string, field: string, value: unknown): string {
  const definition = readDefinition(source);
  if (!definition.ok) return source;
  const formattingOptions = typeof value === "string" ? undefined : { insertSpaces: true, tabSize: 2 };
  return applyEdits(
    source,
    modify(source, [...functionPath(definition.value), field], value, { formattingOptions }),
  );
}

/** A strict target judges a tool as if it said `strict: true`. A server holds the model to it only if it does. */
export function lacksStrict(source: string): boolean {
  const definition = readDefinition(source);
  return definition.ok && definition.value.fn.strict !== true;
}
