import type { ComponentProps, ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import type { ToolChoice } from "@/lib/engine/board/format";
import { isForcing } from "@/lib/engine/loop/guards";
import { enabledSources, toolLabel } from "@/lib/engine/tools/definition";
import { derived, patchBoard, useBoard, useIsReady } from "@/lib/store/board";
import { Check, Select } from "../ui/fields";

const NAMED = "tool:";

const enabledNames = derived(["tools"], ({ tools }) => [...new Set(enabledSources(tools).map(toolLabel))]);

/** The enabled tools, and any other that the choice still names. */
export function useNames(choice?: ToolChoice): string[] {
  const names = useBoard(useShallow(enabledNames));
  const chosen = choice?.mode === "named" ? [choice.name] : choice?.mode === "subset" ? choice.names : [];
  return [...new Set([...names, ...chosen])];
}

type PickerProps = Omit<ComponentProps<typeof Select>, "onChange"> & {
  choice: ToolChoice | undefined;
  /** What no choice means, where one may be left out. Such a picker offers no subset. */
  unset?: string;
  onChange: (choice: ToolChoice | undefined) => void;
};

export function ChoicePicker({ choice, unset, onChange, ...props }: PickerProps): ReactNode {
  const names = useNames(choice);
  function read(value: string): ToolChoice | undefined {
    if (value.startsWith(NAMED)) return { mode: "named", name: value.slice(NAMED.length) };
    if (value === "subset") return { mode: "subset", names: names.slice(0, 1), required: false };
    return value ? { mode: value as "auto" | "none" | "required" } : undefined;
  }
  return (
    <Select
      {...props}
      value={choice?.mode === "named" ? NAMED + choice.name : (choice?.mode ?? "")}
      onChange={(event) => onChange(read(event.target.value))}
    >
      {unset && <option value="">{unset}</option>}
      {["auto", "none", "required"].map((mode) => (
        <option key={mode}>{mode}</option>
      ))}
      {(!unset || choice?.mode === "subset") && <option value="subset">allowed subset</option>}
      <optgroup label="This tool">
        {names.map((name) => (
          <option key={name} value={NAMED + name}>
            {name}
          </option>
        ))}
      </optgroup>
    </Select>
  );
}

export function ToolChoiceSelect(): ReactNode {
  const isReady = useIsReady();
  const choice = useBoard((board) => board.toolChoice);
  return (
    <div className="flex min-w-0 items-center gap-1.5 text-muted text-xs">
      <label htmlFor="tool-choice" className="shrink-0">
        Tool choice
      </label>
      <ChoicePicker
        id="tool-choice"
        className="field-sizing-content max-w-40 font-mono"
        disabled={!isReady}
        choice={choice}
        onChange={(toolChoice = choice) => patchBoard({ toolChoice })}
      />
    </div>
  );
}

export function ChoiceDetails(): ReactNode {
  const choice = useBoard((board) => board.toolChoice);
  const keepForcing = useBoard((board) => board.keepForcing);
  const names = useNames(choice);
  if (choice.mode !== "subset" && !isForcing(choice)) return null;
  return (
    <div className="mx-2 mb-2 rounded-md bg-sunken px-2.5 py-1 text-xs">
      {choice.mode === "subset" && (
        <>
          <fieldset
            aria-label="Allowed tools"
            className="flex max-h-20 min-w-0 flex-wrap gap-x-4 overflow-y-auto font-mono"
          >
            {names.map((name) => (
              <Check
                key={name}
                label={name}
                checked={choice.names.includes(name)}
                onChange={(isOn) =>
                  patchBoard({
                    toolChoice: {
                      ...choice,
                      names: names.filter((other) => (other === name ? isOn : choice.names.includes(other))),
                    },
                  })
                }
              />
            ))}
          </fieldset>
          <Check
            label="One of them must be called"
            checked={choice.required}
            onChange={(required) => patchBoard({ toolChoice: { ...choice, required } })}
          />
        </>
      )}
      {isForcing(choice) && (
        <Check
          label="Keep forcing after the first round"
          hint={
            keepForcing
              ? "A model that must call can never answer, so only a guard will end the run."
              : "Later rounds are not forced, so that the model can answer."
          }
          checked={keepForcing}
          onChange={(isOn) => patchBoard({ keepForcing: isOn })}
        />
      )}
    </div>
  );
}
