import { Play, Square, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Fault } from "@/lib/engine/board/format";
import { FAULT_LABELS } from "@/lib/engine/mocks/results";
import type { Expectation, Test } from "@/lib/engine/tests/format";
import { testProblem } from "@/lib/engine/tests/plan";
import { useBoard } from "@/lib/store/board";
import { changeTest, deleteTest } from "@/lib/store/tests";
import { setView } from "@/lib/store/view";
import { ChoicePicker, useNames } from "../composer/tool-choice";
import { Button } from "../ui/button";
import { Check, Field, Input, NumberField, Options, Select } from "../ui/fields";
import { onSingleClick } from "../ui/input-events";
import { Note } from "../ui/note";
import { TextArea } from "../ui/text-area";
import { ExpectationRow } from "./expectation-row";
import { ListEditor, ToolSelect } from "./list-editor";
import { Subpage } from "./subpage";
import { TrialView } from "./trial-view";
import { useSoloRun } from "./use-solo-run";

type Props = { test: Test; set: (fields: Partial<Test>) => void };

export function TestEditor({ test }: { test: Test }): ReactNode {
  const set = (fields: Partial<Test>): void => changeTest(test.id, fields);
  const problem = useBoard((board) => testProblem(board, test));
  const solo = useSoloRun(test);
  if (solo.run)
    return <TrialView run={solo.run} cell={{ test: 0, variant: 0 }} back="The test" onBack={solo.clear} />;
  return (
    <Subpage
      label="Test"
      onBack={() => setView({ testId: undefined })}
      actions={
        <>
          <Button icon={Trash2} onClick={() => deleteTest(test)}>
            Delete test
          </Button>
          {solo.isRunning ? (
            <Button icon={Square} onClick={onSingleClick(solo.clear)}>
              Stop
            </Button>
          ) : (
            <Button
              look="primary"
              icon={Play}
              disabled={problem !== undefined}
              onClick={onSingleClick(solo.start)}
            >
              Run this test
            </Button>
          )}
        </>
      }
    >
      <Field label="Name">
        {(props) => (
          <Input {...props} value={test.name} onChange={(event) => set({ name: event.target.value })} />
        )}
      </Field>
      <ListEditor
        title="Messages"
        hint="Each is sent once the one before is answered."
        noun="message"
        items={test.messages}
        fresh=""
        onChange={(messages) => set({ messages })}
      >
        {(message, change) => <TextArea aria-label="Text to send" value={message} onChange={change} />}
      </ListEditor>
      <ListEditor<Expectation>
        title="Expectations"
        hint="Unless one says otherwise, it must end with an answer."
        noun="expectation"
        items={test.expectations}
        fresh={{ kind: "valid" }}
        onChange={(expectations) => set({ expectations })}
      >
        {(expectation, change) => <ExpectationRow expectation={expectation} onChange={change} />}
      </ListEditor>
      {problem && <Note tone="warn">{problem}</Note>}
      <Answers test={test} set={set} />
      <Script test={test} set={set} />
      <div className="grid grid-cols-2 gap-3">
        <Field label="tool_choice">
          {(props) => (
            <ChoicePicker
              {...props}
              unset="The board's"
              choice={test.toolChoice}
              onChange={(toolChoice) => set({ toolChoice })}
            />
          )}
        </Field>
        <NumberField
          label="Round cap for this test"
          unset="The board's"
          least={1}
          value={test.caps?.rounds}
          onChange={(rounds) => set({ caps: { ...test.caps, rounds } })}
        />
      </div>
      {test.toolChoice && (
        <Check
          label="Keep forcing after the first round"
          checked={test.keepForcing ?? false}
          onChange={(keepForcing) => set({ keepForcing })}
        />
      )}
    </Subpage>
  );
}

function When({ value, onChange }: { value: string; onChange: (when: string) => void }): ReactNode {
  return (
    <TextArea
      code
      aria-label="When the arguments hold"
      placeholder="Any arguments"
      className="min-h-7! flex-1 basis-40 py-0.75!"
      value={value}
      onChange={onChange}
    />
  );
}

function Answers({ test, set }: Props): ReactNode {
  const [tool = ""] = useNames();
  return (
    <>
      <ListEditor
        title="Fixtures"
        hint="They come before the tools' own."
        noun="fixture"
        items={test.fixtures}
        fresh={{ tool, when: "", result: "" }}
        onChange={(fixtures) => set({ fixtures })}
      >
        {(fixture, change) => (
          <>
            <ToolSelect
              any
              value={fixture.tool}
              onChange={(name) => change({ ...fixture, tool: name || undefined })}
            />
            <When value={fixture.when} onChange={(when) => change({ ...fixture, when })} />
            <TextArea
              code
              aria-label="Return"
              placeholder="What it returns"
              value={fixture.result}
              onChange={(result) => change({ ...fixture, result })}
            />
          </>
        )}
      </ListEditor>
      <ListEditor
        title="Approvals"
        hint="Any other side effect is denied."
        noun="approval"
        items={test.approvals}
        fresh={{ tool, when: "", allow: true }}
        onChange={(approvals) => set({ approvals })}
      >
        {(approval, change) => (
          <>
            <ToolSelect value={approval.tool} onChange={(name) => change({ ...approval, tool: name })} />
            <When value={approval.when} onChange={(when) => change({ ...approval, when })} />
            <Check
              label="allowed"
              checked={approval.allow}
              onChange={(allow) => change({ ...approval, allow })}
            />
          </>
        )}
      </ListEditor>
      <ListEditor
        title="Faults"
        noun="fault"
        items={test.faults}
        fresh={{ tool, fault: "error" as Fault }}
        onChange={(faults) => set({ faults })}
      >
        {(entry, change) => (
          <>
            <ToolSelect value={entry.tool} onChange={(name) => change({ ...entry, tool: name })} />
            <Select
              aria-label="Which fault"
              value={entry.fault}
              onChange={(event) => change({ ...entry, fault: event.target.value as Fault })}
            >
              <Options labels={FAULT_LABELS} />
            </Select>
          </>
        )}
      </ListEditor>
    </>
  );
}

function Script({ test, set }: Props): ReactNode {
  const [name = ""] = useNames();
  const call = { name, arguments: "{}" };
  return (
    <ListEditor<Test["script"][number]>
      title="Scripted replies"
      hint="They stand in for the model's, from its first."
      noun="reply"
      items={test.script}
      fresh={{ calls: [call] }}
      onChange={(script) => set({ script })}
    >
      {(reply, change) => (
        <>
          <Check
            label="Ask the model for this one"
            checked={!reply}
            onChange={(isAsked) => change(isAsked ? null : { calls: [call] })}
          />
          {reply && (
            <div className="w-full space-y-1">
              <TextArea
                aria-label="Reply's text"
                placeholder="No text"
                value={reply.text ?? ""}
                onChange={(typed) => change({ ...reply, text: typed })}
              />
              <ListEditor
                title="Calls"
                noun="call"
                items={reply.calls}
                fresh={call}
                onChange={(calls) => change({ ...reply, calls })}
              >
                {(each, changeCall) => (
                  <>
                    <Input
                      aria-label="Tool's name"
                      className="font-mono"
                      value={each.name}
                      onChange={(event) => changeCall({ ...each, name: event.target.value })}
                    />
                    <TextArea
                      code
                      aria-label="Argument text"
                      value={each.arguments}
                      onChange={(typed) => changeCall({ ...each, arguments: typed })}
                    />
                  </>
                )}
              </ListEditor>
            </div>
          )}
        </>
      )}
    </ListEditor>
  );
}
