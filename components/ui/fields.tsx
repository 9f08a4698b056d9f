import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId, useState } from "react";

export const BOX = "rounded-md border border-edge bg-surface px-2 text-ink disabled:opacity-45";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      className={clsx(BOX, "h-7 w-full min-w-0", className)}
      {...props}
    />
  );
}

export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return <select className={clsx(BOX, "h-7 min-w-0 truncate pr-6", className)} {...props} />;
}

/** Options from a table of labels by value. */
export function Options({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

type FieldProps = {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: (props: { id: string; "aria-describedby"?: string }) => ReactNode;
};

export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

type CheckProps = { label: ReactNode; hint?: string; checked: boolean; onChange: (checked: boolean) => void };

export function Check({ label, hint, checked, onChange }: CheckProps): ReactNode {
  const id = useId();
  return (
    <div>
      <label className="flex min-h-6 w-fit cursor-pointer items-center gap-2">
        <input
          type="checkbox"
          checked={checked}
          aria-describedby={hint && id}
          onChange={(event) => onChange(event.target.checked)}
        />
        {label}
      </label>
      {hint && (
        <p id={id} className="pl-5.5 text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

type NumberFieldProps = {
  label: string;
  hint?: string;
  value: number | undefined;
  /** What an empty box means. Without it, a number is needed. */
  unset?: string;
  least: number;
  fractions?: boolean;
  /** The label follows the box, as its unit. */
  inline?: boolean;
  onChange: (value: number | undefined) => void;
};

/** Text that is not a usable number is marked. Leaving it so restores the number that was there. */
export function NumberField({
  label,
  hint,
  value,
  unset,
  least,
  fractions,
  inline,
  onChange,
}: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [before, setBefore] = useState(value);
  const isUsable = (text: string): boolean =>
    text === ""
      ? unset !== undefined
      : (fractions ? /^\d*\.?\d+$|^\d+\.$/ : /^\d{1,15}$/).test(text) && Number(text) >= least;
  const isWrong = typed !== undefined && !isUsable(typed);
  const rule = `Give a ${fractions ? "number" : "whole number"}, ${least} or more.`;
  return (
    <Field
      label={label}
      className={inline ? "flex-row-reverse! items-center gap-2 [&_input]:w-24" : undefined}
      hint={isWrong ? <span className="text-bad">{rule}</span> : hint}
    >
      {(props) => (
        <Input
          {...props}
          inputMode="decimal"
          className="tabular-nums"
          placeholder={unset}
          aria-invalid={isWrong}
          value={typed ?? value ?? ""}
          onFocus={() => setBefore(value)}
          onBlur={() => {
            if (isWrong) onChange(before);
            setTyped(undefined);
          }}
          onChange={(event) => {
            const text = event.target.value.trim();
            setTyped(text);
            if (isUsable(text)) onChange(text === "" ? undefined : Number(text));
          }}
        />
      )}
    </Field>
  );
}

type ChoiceProps<Value> = {
  label: string;
  labels: Record<Value & string, string>;
  value: Value;
  onChange: (value: Value) => void;
};

/** A few options side by side. */
export function Choice<Value extends string>({
  label,
  labels,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="flex w-fit shrink-0 rounded-md bg-sunken p-0.5">
      {(Object.keys(labels) as Value[]).map((option) => (
        <label
          key={option}
          className="relative flex h-6 items-center whitespace-nowrap rounded px-2.5 font-medium text-muted outline-accent has-checked:bg-surface has-checked:text-ink has-checked:shadow-xs has-checked:ring has-checked:ring-line has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {labels[option]}
        </label>
      ))}
    </div>
  );
}
