import { type ReactNode, useCallback } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { draftSchema } from "@/lib/engine/schema/draft";
import { readDefinition } from "@/lib/engine/tools/definition";
import { withField } from "@/lib/engine/tools/set-field";
import { changeTool } from "@/lib/store/tools";
import { tryArguments } from "@/lib/store/trying";
import { showTool, toast } from "@/lib/store/view";
import { ArgumentList } from "../transcript/argument-list";
import { Button } from "../ui/button";
import { Field } from "../ui/fields";
import { Note } from "../ui/note";
import { TextArea } from "../ui/text-area";
import { useAsync } from "../ui/use-async";
import { useExampleArguments } from "./example-arguments";

export default function TryTab({ tool }: { tool: Tool }): ReactNode {
  const [text, setText] = useExampleArguments(tool);
  const { source } = tool;
  const { value: tried } = useAsync(
    useCallback(async () => ({ text, verdict: await tryArguments(source, text) }), [source, text]),
  );
  const verdict = tried?.verdict;

  function draft(): void {
    const schema = draftSchema(text);
    if (!schema.ok) return void toast(schema.error);
    changeTool(tool.id, { source: withField(source, "parameters", schema.value) });
    showTool(tool.id);
    toast("Drafted the parameters from the example. Now describe each one.", () =>
      changeTool(tool.id, { source }),
    );
  }

  return (
    <div className="h-full space-y-3 overflow-y-auto p-3.5">
      <Field label="Arguments" hint="Checked against the schema as you type, just as a model's would be.">
        {(props) => <TextArea {...props} code className="min-h-28!" value={text} onChange={setText} />}
      </Field>
      <output aria-label="Verdict" className="block space-y-2">
        {verdict?.kind === "valid" && <Note tone="good">These arguments match the schema.</Note>}
        {verdict?.kind === "unchecked" && <Note tone="warn">{verdict.reason}</Note>}
        {verdict?.kind === "invalid" && <Note tone="bad">{verdict.message}</Note>}
        {tried && verdict?.kind === "invalid" && verdict.faults.length > 0 && (
          <ArgumentList text={tried.text} faults={verdict.faults} />
        )}
      </output>
      <div className="flex flex-wrap gap-2">
        <Button disabled={!readDefinition(source).ok} onClick={draft}>
          Draft the schema from this example
        </Button>
        <Button look="quiet" onClick={() => setText(undefined)}>
          Reset to a sample
        </Button>
      </div>
    </div>
  );
}
