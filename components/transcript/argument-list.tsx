import { type ReactNode, useMemo } from "react";
import { fromPointer, stringifyJson, valueAt } from "@/lib/engine/json/value";
import { fieldName } from "@/lib/engine/schema/field-name";
import type { FieldFault } from "@/lib/engine/schema/validate";
import { readArguments } from "@/lib/engine/wire/arguments";
import { Code } from "../ui/code";

const MAX_FIELDS = 100;

/** Arguments field by field, each with its faults. What cannot be read that way is shown as it came. */
export function ArgumentList({ text, faults }: { text: string; faults: FieldFault[] }): ReactNode {
  const args = useMemo(() => readArguments(text), [text]);
  const faultsAt = (key: string | undefined): ReactNode =>
    faults
      .filter(({ pointer }) => fromPointer(pointer)[0] === key)
      .map(({ pointer, message }) => (
        <p key={pointer + message} className="wrap-anywhere font-sans text-bad">
          {fieldName(pointer)} {message}
        </p>
      ));
  if (!args.ok) return <Code text={text} />;
  const { value } = args.value;
  const keys = [
    ...new Set([...Object.keys(value), ...faults.flatMap(({ pointer }) => fromPointer(pointer).slice(0, 1))]),
  ];
  return (
    <div>
      {keys.length === 0 && <p className="text-muted">No arguments.</p>}
      {keys.length > MAX_FIELDS ? (
        <>
          <Code text={text} />
          {keys.map(faultsAt)}
        </>
      ) : (
        <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-0.5 font-mono">
          {keys.map((key) => {
            const field = valueAt(value, [key]);
            const compact = field === undefined ? undefined : stringifyJson(field);
            return (
              <div key={key} className="contents">
                <dt className="wrap-anywhere text-muted">{key}</dt>
                <dd>
                  {compact !== undefined && (
                    <Code text={compact.length > 80 ? stringifyJson(field, 2) : compact} />
                  )}
                  {faultsAt(key)}
                </dd>
              </div>
            );
          })}
        </dl>
      )}
      {faultsAt(undefined)}
    </div>
  );
}
