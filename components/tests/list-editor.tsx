import { ChevronLeft, ChevronRight, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/engine/words";
import { useNames } from "../composer/tool-choice";
import { Button, IconButton } from "../ui/button";
import { Select } from "../ui/fields";

const PAGE = 10;
/** Listing more tools than this in every row is slow, so each box lists them once it is used. */
const MANY_TOOLS = 100;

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
  const [wanted, setWanted] = useState(0);
  const first = PAGE * Math.floor(Math.max(0, Math.min(wanted, items.length - 1)) / PAGE);
  const shown = [...items.entries()].slice(first, first + PAGE);
  function add(): void {
    onChange([...items, fresh]);
    setWanted(items.length);
  }
  return (
    <fieldset aria-label={title} className="min-w-0 space-y-1.5">
      <div className="flex items-center justify-between gap-2">
        <p>
          <span className="font-semibold">{title}</span>{" "}
          <span className="ml-1 text-muted text-xs">{hint}</span>
        </p>
        <Button look="quiet" icon={Plus} aria-label={`Add ${noun}`} onClick={add}>
          Add
        </Button>
      </div>
      {shown.map(([index, item]) => (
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
      {items.length > PAGE && (
        <p className="flex items-center justify-end gap-1 text-muted text-xs tabular-nums">
          <IconButton
            icon={ChevronLeft}
            label="Previous page"
            disabled={first === 0}
            onClick={() => setWanted(first - PAGE)}
          />
          {formatCount(first + 1)}–{formatCount(first + shown.length)} of {formatCount(items.length)}
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={first + PAGE >= items.length}
            onClick={() => setWanted(first + PAGE)}
          />
        </p>
      )}
    </fieldset>
  );
}

type ToolProps = { value: string | undefined; any?: boolean; onChange: (name: string) => void };

export function ToolSelect({ value = "", any, onChange }: ToolProps): ReactNode {
  const all = useNames();
  const [isUsed, setUsed] = useState(false);
  const names = isUsed || all.length <= MANY_TOOLS ? all : [];
  return (
    <Select
      aria-label="Tool"
      className="font-mono"
      value={value}
      onPointerEnter={() => setUsed(true)}
      onFocus={() => setUsed(true)}
      onChange={(event) => onChange(event.target.value)}
    >
      {any && <option value="">any tool</option>}
      {[...new Set([...names, value])].filter(Boolean).map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}
