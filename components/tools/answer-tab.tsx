import type { ReactNode } from "react";
import type { Fault, Tool } from "@/lib/engine/board/format";
import { FAULT_LABELS } from "@/lib/engine/mocks/results";
import { changeTool } from "@/lib/store/tools";
import { Check, Choice, Options, Select } from "../ui/fields";
import { FixtureList } from "./fixture-list";
import { HandlerEditor } from "./handler-editor";
import { ANSWER_LABELS } from "./tool-row";

const EXPLANATIONS: Record<Tool["answer"], string> = {
  hand: "Each call waits for you. Use mock returns the fixture that fits, or else the handler's result.",
  fixtures:
    "The first fixture whose fields are all in the arguments answers. A call that fits none waits for you.",
  handler:
    "JavaScript, in a sandbox with no network, a fixed clock and seeded randomness. Changes to state are kept.",
};

export default function AnswerTab({ tool }: { tool: Tool }): ReactNode {
  const change = (fields: Partial<Tool>): void => changeTool(tool.id, fields);
  return (
    <div className="flex h-full flex-col overflow-y-auto">
      <div className="space-y-2 border-b p-3.5">
        <Choice
          label="Answered"
          labels={ANSWER_LABELS}
          value={tool.answer}
          onChange={(answer) => change({ answer })}
        />
        <p className="text-muted text-xs">{EXPLANATIONS[tool.answer]}</p>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Check
            label="Has side effects: ask first"
            checked={tool.sideEffects}
            onChange={(sideEffects) => change({ sideEffects })}
          />
          <Select
            aria-label="Fault"
            value={tool.fault ?? ""}
            onChange={({ target }) => change({ fault: (target.value || undefined) as Fault })}
          >
            <option value="">No fault</option>
            <optgroup label="Fault">
              <Options labels={FAULT_LABELS} />
            </optgroup>
          </Select>
        </div>
      </div>
      {tool.answer === "handler" ? <HandlerEditor key={tool.id} tool={tool} /> : <FixtureList tool={tool} />}
    </div>
  );
}
