import type { Tool } from "@/lib/engine/board/format";
import { stringifyJson } from "@/lib/engine/json/value";
import { sampleArguments } from "@/lib/engine/schema/sample";
import { readDefinition } from "@/lib/engine/tools/definition";
import { setDraft, useDraft } from "@/lib/store/board";

/** The arguments that a tool is tried with: what was typed, else a sample that fits its schema. */
export function useExampleArguments(tool: Tool): [string, (text: string | undefined) => void] {
  const key = `try ${tool.id}`;
  const typed = useDraft(key);
  const definition = readDefinition(tool.source);
  return [
    typed ?? stringifyJson(sampleArguments(definition.ok ? definition.value.fn : {}), 2),
    (text) => setDraft(key, text),
  ];
}
