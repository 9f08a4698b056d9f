import { Tabs as Base } from "@base-ui/react/tabs";
import type { ReactNode } from "react";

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
  return (
    <Base.Root value={value} onValueChange={onChange} className="flex h-full min-h-0 flex-col">
      <div className="flex h-10 shrink-0 items-center border-b pr-2 pl-1.75">
        <Base.List aria-label={label} activateOnFocus className="mr-auto flex h-full shrink-0">
          {(Object.keys(labels) as Value[]).map((tab) => (
            <Base.Tab
              key={tab}
              value={tab}
              className="-mb-px whitespace-nowrap border-transparent border-y-2 px-1.75 font-medium text-muted -outline-offset-4 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
            >
              {labels[tab]}
            </Base.Tab>
          ))}
        </Base.List>
        {actions}
      </div>
      <Base.Panel key={value} value={value} tabIndex={-1} className="min-h-0 flex-1 outline-none">
        {children}
      </Base.Panel>
    </Base.Root>
  );
}
