import { type ReactNode, useCallback, useState } from "react";
import type { Tool } from "@/lib/engine/board/format";
import type { fixTool } from "@/lib/engine/lint/fix-tool";
import { isStrict, TARGET_LABELS } from "@/lib/engine/lint/targets";
import { toolLabel } from "@/lib/engine/tools/definition";
import { lacksStrict, withField } from "@/lib/engine/tools/set-field";
import { formatCount, plural } from "@/lib/engine/words";
import { useTarget, withLinter } from "@/lib/store/findings";
import { replaceSources } from "@/lib/store/tools";
import { closeDialog, toast } from "@/lib/store/view";
import { TONE_OF } from "../tools/finding-list";
import { Button } from "../ui/button";
import { Diff } from "../ui/diff";
import { Check } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Badge, Heading, Note } from "../ui/note";
import { useAsync } from "../ui/use-async";
import type { DialogProps } from "./dialogs";

type Fixed = ReturnType<typeof fixTool>;
type Props = { tool: Tool; fixed: Fixed };

const distinct = (texts: (string | undefined)[]): string[] => [
  ...new Set(texts.filter((text) => text !== undefined)),
];
const undecided = ({ remaining }: Fixed): Fixed["remaining"] =>
  remaining.filter(({ severity }) => severity !== "advice");
const stillFails = ({ remaining }: Fixed): boolean => remaining.some(({ severity }) => severity === "error");

export default function FixDialog({ tools }: DialogProps<"fix">): ReactNode {
  const target = useTarget();
  const { value: outcome } = useAsync(
    useCallback(
      () =>
        withLinter((api) =>
          api.fixTools(
            tools.map(({ source }) => source),
            target,
          ),
        ),
      [tools, target],
    ),
  );
  const results = (outcome?.ok ? outcome.value : [])
    .map((fixed, index) => ({ tool: tools[index] as Tool, fixed }))
    .sort((a, b) => Number(stillFails(b.fixed)) - Number(stillFails(a.fixed)));
  const failing = results.filter(({ fixed }) => stillFails(fixed)).length;
  const lax = results.filter(
    ({ fixed }) => isStrict(target) && !stillFails(fixed) && lacksStrict(fixed.source),
  );
  // Anthropic takes few strict tools in a request, so there the user chooses which.
  const [setsStrict, setSetsStrict] = useState(target === "openai-strict" || tools.length === 1);
  const changed = results.filter(({ tool, fixed }) => fixed.source !== tool.source);
  const madeStrict = setsStrict ? lax : [];
  const named = tools.length === 1 ? toolLabel(tools[0]?.source ?? "") : plural(tools.length, "tool");
  function apply(): void {
    const sources = new Map(changed.map(({ tool, fixed }) => [tool.id, fixed.source]));
    for (const { tool, fixed } of madeStrict) sources.set(tool.id, withField(fixed.source, "strict", true));
    const undo = replaceSources(sources);
    closeDialog();
    const label = TARGET_LABELS[target];
    const left = tools.length === 1 ? "It still fails" : `Still failing: ${formatCount(failing)}`;
    toast(failing > 0 ? `Changed ${named} for ${label}. ${left}.` : `Fixed ${named} for ${label}.`, undo);
  }
  const Shown = tools.length === 1 ? Changes : Folded;
  return (
    <Modal
      title={`Fix ${named} for ${TARGET_LABELS[target]}`}
      footer={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look="primary" disabled={changed.length + madeStrict.length === 0} onClick={apply}>
            Apply
          </Button>
        </>
      }
    >
      {outcome?.ok === false && <Note tone="bad">The fix could not be worked out: {outcome.error}.</Note>}
      {tools.length > 1 && results.length > 0 && (
        <p>
          {formatCount(results.length - failing)} of {formatCount(results.length)} will pass.
          {failing > 0 && " Those that need your decision come first."}
        </p>
      )}
      {lax.length > 0 && (
        <Check
          label={`Also set "strict": true${tools.length > 1 ? " on those that pass" : ""}`}
          hint="Without it, the server does not hold the model to the schema."
          checked={setsStrict}
          onChange={setSetsStrict}
        />
      )}
      <div className="space-y-2">
        {results.map((result) => (
          <Shown key={result.tool.id} {...result} />
        ))}
      </div>
    </Modal>
  );
}

function Folded({ tool, fixed }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="wrap-anywhere rounded py-0.5">
        <span className="font-mono">{toolLabel(tool.source)}</span>{" "}
        {fixed.changes.some((change) => change.changesMeaning) && <Badge tone="warn">meaning changes</Badge>}{" "}
        {stillFails(fixed) && <Badge tone="bad">still fails</Badge>}
      </summary>
      <div className="py-2 pl-4">{isOpen && <Changes tool={tool} fixed={fixed} />}</div>
    </details>
  );
}

function Changes({ tool, fixed }: Props): ReactNode {
  const remaining = undecided(fixed);
  return (
    <div className="space-y-3">
      {fixed.source !== tool.source && (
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
            <Diff before={tool.source} after={fixed.source} />
          </div>
        </>
      )}
      {remaining.length > 0 && <Heading>What needs your decision</Heading>}
      {remaining.map(({ severity, pointer, message }) => (
        <Note key={pointer + message} tone={TONE_OF[severity]}>
          <p>
            {message} <code className="text-muted text-xs">{pointer}</code>
          </p>
        </Note>
      ))}
      {fixed.source === tool.source && remaining.length === 0 && (
        <Note tone="info">
          This tool is fine by itself. Its finding is about the tools together, such as a shared name or their
          number.
        </Note>
      )}
    </div>
  );
}
