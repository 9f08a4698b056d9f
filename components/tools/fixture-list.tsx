import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Fixture, Tool } from "@/lib/engine/board/format";
import { fixtureProblem } from "@/lib/engine/mocks/fixtures";
import { changeFixtures, changeTool } from "@/lib/store/tools";
import { toast } from "@/lib/store/view";
import { Button, IconButton } from "../ui/button";
import { Field } from "../ui/fields";
import { TextArea } from "../ui/text-area";

export function FixtureList({ tool }: { tool: Tool }): ReactNode {
  const { fixtures } = tool;
  const set = (changed: Fixture[]): void => changeTool(tool.id, { fixtures: changed });
  function remove(index: number): void {
    set(fixtures.toSpliced(index, 1));
    toast("Deleted the fixture.", () =>
      changeFixtures(tool.id, (now) => now.toSpliced(index, 0, fixtures[index] as Fixture)),
    );
  }
  return (
    <div className="space-y-3 p-3.5">
      {fixtures.map((fixture, index) => {
        const change = (fields: Partial<Fixture>): void =>
          set(fixtures.with(index, { ...fixture, ...fields }));
        const problem = fixtureProblem(fixture);
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: a fixture is known only by its place
            key={index}
            aria-label={`Fixture ${index + 1}`}
            className="relative min-w-0 space-y-2 rounded-lg border p-2.5"
          >
            <Field
              label="When the arguments hold"
              hint={problem && <span className="text-bad">{problem}</span>}
            >
              {(props) => (
                <TextArea
                  {...props}
                  code
                  placeholder="Empty: the default, for any arguments"
                  aria-invalid={Boolean(problem)}
                  value={fixture.when}
                  onChange={(when) => change({ when })}
                />
              )}
            </Field>
            <Field label="Return">
              {(props) => (
                <TextArea
                  {...props}
                  code
                  placeholder="Text or JSON"
                  value={fixture.result}
                  onChange={(result) => change({ result })}
                />
              )}
            </Field>
            <IconButton
              icon={Trash2}
              label="Delete fixture"
              className="absolute top-1 right-1"
              onClick={() => remove(index)}
            />
          </fieldset>
        );
      })}
      <Button icon={Plus} onClick={() => set([...fixtures, { when: "", result: "" }])}>
        Add fixture
      </Button>
    </div>
  );
}
