// biome-ignore-all lint/suspicious/noArrayIndexKey: a variant is known only by its place
import { Columns3, X } from "lucide-react";
import type { ReactNode } from "react";
import { PROVIDERS } from "@/lib/engine/endpoint/providers";
import { MAX_VARIANTS } from "@/lib/engine/tests/plan";
import { toolLabel } from "@/lib/engine/tools/definition";
import { useBoard } from "@/lib/store/board";
import { useEndpoints } from "@/lib/store/endpoints";
import { type Column, changeComparison, useTrials } from "@/lib/store/trials";
import { toast } from "@/lib/store/view";
import { ChoicePicker } from "../composer/tool-choice";
import { CodeEditor } from "../editor/code-editor";
import { Button, IconButton, LinkButton } from "../ui/button";
import { Field, Input, Select } from "../ui/fields";
import { Heading } from "../ui/note";
import { TextArea } from "../ui/text-area";

const SAME = "The same";

export function Variants(): ReactNode {
  const columns = useTrials(({ comparison }) => comparison.columns);
  const set = (changed: Column[]): void => changeComparison({ columns: changed });
  function remove(index: number): void {
    set(columns.toSpliced(index, 1));
    toast("Removed the variant.", () =>
      set(useTrials.getState().comparison.columns.toSpliced(index, 0, columns[index] as Column)),
    );
  }
  return (
    <section aria-label="Compare" className="space-y-2">
      <Heading>Compare</Heading>
      <p className="text-muted">
        Did a change help? Run the same tests on the board as it is, and on up to {MAX_VARIANTS - 1} variants
        beside it.
      </p>
      {columns.map(
        (column, index) =>
          index > 0 && (
            <VariantCard
              key={index}
              index={index}
              column={column}
              onRemove={() => remove(index)}
              onChange={(fields) => set(columns.with(index, { ...column, ...fields }))}
            />
          ),
      )}
      <Button
        icon={Columns3}
        disabled={columns.length >= MAX_VARIANTS}
        onClick={() => set([...columns, { label: `Variant ${"ABCD"[columns.length]}` }])}
      >
        Add a variant
      </Button>
    </section>
  );
}

type Props = {
  index: number;
  column: Column;
  onChange: (fields: Partial<Column>) => void;
  onRemove: () => void;
};

function VariantCard({ index, column, onChange, onRemove }: Props): ReactNode {
  const tools = useBoard((board) => board.tools);
  const endpoints = useEndpoints(({ all }) => all);
  const { sources = {} } = column;
  const setSource = (id: string, source: string | undefined): void => {
    const { [id]: _, ...others } = sources;
    onChange({ sources: source === undefined ? others : { ...sources, [id]: source } });
  };
  return (
    <fieldset
      aria-label={`Variant ${index}`}
      className="relative grid min-w-0 grid-cols-2 gap-2.5 rounded-lg border bg-surface p-3"
    >
      <Field label="Label">
        {(props) => (
          <Input
            {...props}
            value={column.label}
            onChange={(event) => onChange({ label: event.target.value })}
          />
        )}
      </Field>
      <Field label="tool_choice">
        {(props) => (
          <ChoicePicker
            {...props}
            unset={SAME}
            choice={column.toolChoice}
            onChange={(toolChoice) => onChange({ toolChoice })}
          />
        )}
      </Field>
      <Field label="Endpoint">
        {(props) => (
          <Select
            {...props}
            value={column.endpointId ?? ""}
            onChange={(event) => onChange({ endpointId: event.target.value || undefined })}
          >
            <option value="">{SAME}</option>
            {endpoints.map(({ id, provider, model }) => (
              <option key={id} value={id}>
                {PROVIDERS[provider].name}: {model}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Model">
        {(props) => (
          <Input
            {...props}
            placeholder={SAME}
            value={column.model ?? ""}
            onChange={(event) => onChange({ model: event.target.value.trim() })}
          />
        )}
      </Field>
      <Field label="System prompt" className="col-span-2">
        {(props) => (
          <TextArea
            {...props}
            placeholder={SAME}
            value={column.system ?? ""}
            onChange={(typed) => onChange({ system: typed || undefined })}
          />
        )}
      </Field>
      {tools.map(
        ({ id, source }) =>
          Object.hasOwn(sources, id) && (
            <div key={id} className="col-span-2 space-y-1">
              <p className="flex justify-between font-medium text-xs">
                <span className="font-mono">{toolLabel(source)}</span>
                <LinkButton onClick={() => setSource(id, undefined)}>Use the board's</LinkButton>
              </p>
              <div className="h-56 overflow-hidden rounded-md border border-edge">
                <CodeEditor
                  path={`variant-${index}/tool/${encodeURIComponent(id)}`}
                  label="Variant's definition"
                  language="json"
                  value={sources[id] ?? ""}
                  onChange={(text) => setSource(id, text)}
                />
              </div>
            </div>
          ),
      )}
      <Select
        aria-label="Change a tool"
        className="col-span-2"
        value=""
        onChange={({ target }) =>
          setSource(target.value, tools.find(({ id }) => id === target.value)?.source)
        }
      >
        <option value="" disabled>
          Change a tool's description or schema…
        </option>
        {tools.map(
          ({ id, source }) =>
            !Object.hasOwn(sources, id) && (
              <option key={id} value={id}>
                {toolLabel(source)}
              </option>
            ),
        )}
      </Select>
      <IconButton icon={X} label="Remove variant" className="absolute top-1.5 right-1.5" onClick={onRemove} />
    </fieldset>
  );
}
