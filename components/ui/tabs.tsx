// Written here because a library's tabs were 14 kB of a first load that is allowed 250.
import { Fragment, type KeyboardEvent, type ReactNode, useId } from "react";

type TabsProps<Value extends string> = {
  label: string;
  labels: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
  /** Controls at the end of the bar. */
  actions?: ReactNode;
  /** The selected tab's content. */
  children: ReactNode;
};

export function Tabs<Value extends string>({
  label,
  labels,
  value,
  onChange,
  actions,
  children,
}: TabsProps<Value>): ReactNode {
  const id = useId();
  const tabs = Object.keys(labels) as Value[];
  function onKeyDown(event: KeyboardEvent): void {
    const at = tabs.indexOf(value);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const tab = index === undefined ? undefined : tabs.at(index);
    if (!tab) return;
    event.preventDefault();
    onChange(tab);
    document.getElementById(id + tab)?.focus();
  }
  return (
    <div className="flex h-full min-h-0 flex-col">
      <div className="flex h-10 shrink-0 items-center border-b pr-2 pl-1.75">
        <div role="tablist" aria-label={label} className="mr-auto flex h-full shrink-0" onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab}
              id={id + tab}
              type="button"
              role="tab"
              aria-selected={tab === value}
              aria-controls={id}
              tabIndex={tab === value ? 0 : -1}
              className="-mb-px whitespace-nowrap border-transparent border-y-2 px-1.75 font-medium text-muted -outline-offset-4 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
              onClick={() => onChange(tab)}
            >
              {labels[tab]}
            </button>
          ))}
        </div>
        {actions}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={id + value} className="min-h-0 flex-1">
        <Fragment key={value}>{children}</Fragment>
      </div>
    </div>
  );
}
