import { Autocomplete } from "@base-ui/react/autocomplete";
import { type ReactNode, useEffect, useState } from "react";
import type { Failure } from "@/lib/engine/board/format";
import { endpointProblem } from "@/lib/engine/endpoint/endpoint";
import type { Outcome } from "@/lib/engine/outcome";
import { FAILURE_ADVICE } from "@/lib/engine/wire/advice";
import type { ListedModel } from "@/lib/engine/wire/models";
import { clip, plural } from "@/lib/engine/words";
import { changeEndpoint, type SavedEndpoint } from "@/lib/store/endpoints";
import { askForModels, notePrice } from "@/lib/store/models";
import { Field, Input } from "../ui/fields";

/** The server is asked for its models when the box is entered, and never while its address is being typed. */
export function ModelPicker({ endpoint }: { endpoint: SavedEndpoint }): ReactNode {
  const asking = JSON.stringify([endpoint.baseUrl, endpoint.key, endpoint.headers]);
  const [list, setList] = useState<{ asked: string; outcome?: Outcome<ListedModel[], Failure> }>();
  const outcome = list?.asked === asking ? list.outcome : undefined;
  const models = outcome?.ok ? outcome.value : undefined;
  useEffect(() => {
    if (models) notePrice(endpoint, models);
  }, [endpoint, models]);

  async function load(): Promise<void> {
    if (models || endpointProblem(endpoint)) return;
    setList({ asked: asking });
    const listed = await askForModels(endpoint);
    setList((current) => (current?.asked === asking ? { asked: asking, outcome: listed } : current));
  }

  // Typing searches the list, and a click or an arrow key shows all of it.
  const [opened, setOpened] = useState<"search" | "all">();
  const words = endpoint.model.toLowerCase().split(/\s+/);
  const ids = models?.map(({ id }) => id) ?? [];
  const found = ids.filter(
    (id) => opened === "all" || words.every((word) => id.toLowerCase().includes(word)),
  );

  const hint = !outcome
    ? list?.asked === asking
      ? "Asking the server for its models…"
      : "Search the server's list, or type a model's id."
    : outcome.ok
      ? `The server lists ${plural(outcome.value.length, "model")}. You can also type any id.`
      : outcome.error.kind === "cancelled"
        ? "The server did not list its models in time. Type the model's id."
        : `No list (${FAILURE_ADVICE[outcome.error.kind].title}: ${clip(outcome.error.message, 160)}) Type the model's id.`;

  return (
    <Field label="Model" hint={hint}>
      {(props) => (
        <Autocomplete.Root
          items={found}
          filter={null}
          open={
            found.length > 0 && (opened === "all" || (opened === "search" && !ids.includes(endpoint.model)))
          }
          onOpenChange={(isOpen) => setOpened(isOpen ? (current) => current ?? "all" : undefined)}
          value={endpoint.model}
          onValueChange={(model, { reason }) => {
            if (reason === "input-change") setOpened("search");
            if (reason !== "escape-key") changeEndpoint({ model });
          }}
          limit={500}
          openOnInputClick
        >
          <Autocomplete.Input
            {...props}
            render={<Input className="font-mono" />}
            onFocus={load}
            onBlur={() => setOpened(undefined)}
          />
          <Autocomplete.Portal>
            <Autocomplete.Positioner sideOffset={4} className="z-30">
              <Autocomplete.Popup className="max-h-64 w-(--anchor-width) overflow-y-auto rounded-lg border border-edge bg-surface p-1 shadow-lg">
                <Autocomplete.List aria-label="Models">
                  {(id: string) => (
                    <Autocomplete.Item
                      key={id}
                      value={id}
                      className="cursor-pointer truncate rounded px-2 py-1 font-mono data-highlighted:bg-accent/10"
                    >
                      {id}
                    </Autocomplete.Item>
                  )}
                </Autocomplete.List>
              </Autocomplete.Popup>
            </Autocomplete.Positioner>
          </Autocomplete.Portal>
        </Autocomplete.Root>
      )}
    </Field>
  );
}
