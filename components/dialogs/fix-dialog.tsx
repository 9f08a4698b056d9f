import { type ReactNode, useCallback } from "react";
import { TARGET_LABELS } from "@/lib/engine/lint/targets";
import { toolLabel } from "@/lib/engine/tools/definition";
import { useTarget, withLinter } from "@/lib/store/findings";
import { changeTool, useOpenTool } from "@/lib/store/tools";
import { closeDialog, toast } from "@/lib/store/view";
import { TONE_OF } from "../tools/finding-list";
import { Button } from "../ui/button";
import { Diff } from "../ui/diff";
import { Modal } from "../ui/modal";
import { Heading, Note } from "../ui/note";
import { useAsync } from "../ui/use-async";

const distinct = (texts: (string | undefined)[]): string[] => [
  ...new Set(texts.filter((text) => text !== undefined)),
];

export default function FixDialog(): ReactNode {
  const { id = "", source = "" } = useOpenTool() ?? {};
  const target = useTarget();
  const { value: outcome } = useAsync(
    useCallback(() => withLinter((api) => api.fixTool(source, target)), [source, target]),
  );
  const fixed = outcome?.ok ? outcome.value : undefined;
  const remaining = fixed?.remaining.filter(({ severity }) => severity !== "advice") ?? [];
  function apply(): void {
    changeTool(id, { source: fixed?.source ?? source });
    closeDialog();
    toast(`Fixed ${toolLabel(source)} for ${TARGET_LABELS[target]}.`, () => changeTool(id, { source }));
  }
  return (
    <Modal
      title={`Fix ${toolLabel(source)} for ${TARGET_LABELS[target]}`}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look="primary" disabled={!fixed || fixed.source === source} onClick={apply}>
            Apply
          </Button>
        </>
      }
    >
      {outcome?.ok === false && <Note tone="bad">The fix could not be worked out: {outcome.error}.</Note>}
      {fixed && fixed.source !== source && (
        <>
          <ul className="list-disc pl-5">
            {distinct(fixed.changes.map(({ title }) => title)).map((title) => (
              <li key={title}>{title}</li>
            ))}
          </ul>
          {distinct(fixed.changes.map((change) => change.changesMeaning)).map((how) => (
            <Note key={how} tone="warn">
              <p>
                <strong className="font-semibold">The meaning changes.</strong> {how}
              </p>
            </Note>
          ))}
          <div className="overflow-hidden rounded-lg border">
            <Diff before={source} after={fixed.source} />
          </div>
        </>
      )}
      {remaining.length > 0 && (
        <section className="space-y-2">
          <Heading>What needs your decision</Heading>
          {remaining.map(({ severity, pointer, message }) => (
            <Note key={pointer + message} tone={TONE_OF[severity]}>
              <p>
                {message} <code className="text-muted text-xs">{pointer}</code>
              </p>
            </Note>
          ))}
        </section>
      )}
    </Modal>
  );
}
