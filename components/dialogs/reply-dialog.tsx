// biome-ignore-all lint/suspicious/noArrayIndexKey: a call that is being written is known only by its place
import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import * as z from "zod/mini";
import type { WrittenReply } from "@/lib/engine/board/rewind";
import { tryParseJson } from "@/lib/engine/json/parse";
import { stringifyJson } from "@/lib/engine/json/value";
import { sampleArguments } from "@/lib/engine/schema/sample";
import { definitionsOf, enabledSources } from "@/lib/engine/tools/definition";
import { setDraft, useBoard, useDraft } from "@/lib/store/board";
import { writeReply } from "@/lib/store/conversation";
import { closeDialog } from "@/lib/store/view";
import { Button, IconButton } from "../ui/button";
import { Field, Input } from "../ui/fields";
import { Modal } from "../ui/modal";
import { TextArea } from "../ui/text-area";
import type { DialogProps } from "./dialogs";

const draftFormat = z.object({
  text: z.string(),
  calls: z.array(z.object({ name: z.string(), arguments: z.string() })),
});

export default function ReplyDialog({ replaces }: DialogProps<"reply">): ReactNode {
  const listId = useId();
  const head = useBoard((board) => board.head);
  const definitions = definitionsOf(enabledSources(useBoard((board) => board.tools)));
  const draftKey = `reply ${replaces?.id ?? head}`;
  const reply: WrittenReply = draftFormat.safeParse(tryParseJson(useDraft(draftKey) ?? "") ?? replaces)
    .data ?? { text: "", calls: [] };
  const { text, calls } = reply;
  const set = (fields: Partial<WrittenReply>): void =>
    setDraft(draftKey, JSON.stringify({ ...reply, ...fields }));
  function sampleFor(name: string): string | undefined {
    const definition = definitions.find((tool) => tool.name === name);
    return definition && stringifyJson(sampleArguments(definition.fn));
  }
  function addCall(): void {
    const name = definitions[0]?.name ?? "";
    set({ calls: [...calls, { name, arguments: sampleFor(name) ?? "{}" }] });
  }
  function add(): void {
    closeDialog();
    setDraft(draftKey, undefined);
    writeReply(replaces ? replaces.parent : head, reply);
  }
  return (
    <Modal
      title="Write the model's turn"
      footer={
        <>
          <p className="mr-auto text-muted text-xs">Its calls are checked and answered like any others.</p>
          <Button look="primary" disabled={!text.trim() && calls.length === 0} onClick={add}>
            Add this turn
          </Button>
        </>
      }
    >
      <Field label="Text">
        {(props) => <TextArea {...props} value={text} onChange={(typed) => set({ text: typed })} />}
      </Field>
      {calls.map((call, index) => {
        const change = (fields: Partial<typeof call>): void =>
          set({ calls: calls.with(index, { ...call, ...fields }) });
        // Arguments that are still the sample follow the tool.
        const rename = (name: string): void =>
          change({
            name,
            arguments:
              (definitions.some((tool) => sampleFor(tool.name) === call.arguments) && sampleFor(name)) ||
              call.arguments,
          });
        return (
          <fieldset
            key={index}
            aria-label={`Call ${index + 1}`}
            className="relative min-w-0 space-y-2 rounded-lg border p-2.5"
          >
            <Field label="Tool">
              {(props) => (
                <Input
                  {...props}
                  list={listId}
                  className="font-mono"
                  value={call.name}
                  onChange={(event) => rename(event.target.value)}
                />
              )}
            </Field>
            <Field label="Arguments">
              {(props) => (
                <TextArea
                  {...props}
                  code
                  value={call.arguments}
                  onChange={(typed) => change({ arguments: typed })}
                />
              )}
            </Field>
            <IconButton
              icon={Trash2}
              label="Remove call"
              className="absolute top-1 right-1"
              onClick={() => set({ calls: calls.toSpliced(index, 1) })}
            />
          </fieldset>
        );
      })}
      <datalist id={listId}>
        {definitions.map(({ name }, index) => (
          <option key={index} value={name} />
        ))}
      </datalist>
      <Button icon={Plus} onClick={addCall}>
        Add a call
      </Button>
    </Modal>
  );
}
