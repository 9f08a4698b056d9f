// biome-ignore-all lint/suspicious/noArrayIndexKey: an item is known only by its place
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useNames } from "../composer/tool-choice";
import { Button, IconButton } from "../ui/button";
import { Select } from "../ui/fields";

type Props<Item> = {
  title: string;
  hint?: string;
  /** What one item is called. */
  noun: string;
  items: Item[];
  fresh: Item;
  onChange: (items: Item[]) => void;
  children: (item: Item, change: (item: Item) => void) => ReactNode;
};

export function ListEditor<Item>({
  title,
  hint,
  noun,
  items,
  fresh,
  onChange,
  children,
}: Props<Item>): ReactNode {
  return (
    <fieldset aria-label={title} className="min-w-0 space-y-1.5">
      <div className="flex items-center justify-between gap-2">
        <p>
          <span className="font-semibold">{title}</span>{" "}
          <span className="ml-1 text-muted text-xs">{hint}</span>
        </p>
        <Button
          look="quiet"
          icon={Plus}
          aria-label={`Add ${noun}`}
          onClick={() => onChange([...items, fresh])}
        >
          Add
        </Button>
      </div>
      {items.map((item, index) => (
        <fieldset
          key={index}
          aria-label={`${noun} ${index + 1}`}
          className="flex min-w-0 items-start gap-1 rounded-lg border bg-surface p-2"
        >
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">
            {children(item, (changed) => onChange(items.with(index, changed)))}
          </div>
          <IconButton
            icon={X}
            label={`Remove ${noun}`}
            className="mt-0.5"
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </fieldset>
      ))}
    </fieldset>
  );
}

type ToolProps = { value: string | undefined; any?: boolean; onChange: (name: string) => void };

export function ToolSelect({ value = "", any, onChange }: ToolProps): ReactNode {
  const names = useNames();
  return (
    <Select
      aria-label="Tool"
      className="font-mono"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    >
      {any && <option value="">any tool</option>}
      {[...new Set([...names, value])].filter(Boolean).map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}
