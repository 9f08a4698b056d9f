import type { ReactNode } from "react";
import type { Caps, RequestSettings } from "@/lib/engine/board/format";
import { currentState } from "@/lib/engine/board/turns";
import { describeFault, parseJson } from "@/lib/engine/json/parse";
import { readExtra } from "@/lib/engine/wire/extra";
import { derived, patchBoard, useBoard } from "@/lib/store/board";
import { Code } from "../ui/code";
import { Check, Field, NumberField, Options, Select } from "../ui/fields";
import { Heading } from "../ui/note";
import { TextArea } from "../ui/text-area";

const NOT_SENT = "Not sent";
const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh"];

export default function SettingsTab(): ReactNode {
  return (
    <div className="h-full divide-y overflow-y-auto *:space-y-3 *:p-3.5">
      <RequestSection />
      <GuardSection />
      <StateSection />
    </div>
  );
}

function RequestSection(): ReactNode {
  const settings = useBoard((board) => board.settings);
  const set = (fields: Partial<RequestSettings>): void =>
    patchBoard({ settings: { ...settings, ...fields } });
  const extra = readExtra(settings.extra);
  return (
    <section>
      <Heading>Request</Heading>
      <Check label="Stream the reply" checked={settings.stream} onChange={(stream) => set({ stream })} />
      <div className="grid grid-cols-2 gap-3">
        <Field label="parallel_tool_calls">
          {(props) => (
            <Select
              {...props}
              value={String(settings.parallelToolCalls ?? "")}
              onChange={({ target }) =>
                set({ parallelToolCalls: target.value ? target.value === "true" : undefined })
              }
            >
              <Options labels={{ "": NOT_SENT, true: "true", false: "false" }} />
            </Select>
          )}
        </Field>
        <Field label="Reasoning effort">
          {(props) => (
            <Select
              {...props}
              value={settings.reasoningEffort ?? ""}
              onChange={({ target }) => set({ reasoningEffort: target.value || undefined })}
            >
              <option value="">{NOT_SENT}</option>
              {[...new Set([...EFFORTS, settings.reasoningEffort ?? "none"])].map((effort) => (
                <option key={effort}>{effort}</option>
              ))}
            </Select>
          )}
        </Field>
        <NumberField
          label="Temperature"
          unset={NOT_SENT}
          least={0}
          fractions
          value={settings.temperature}
          onChange={(temperature) => set({ temperature })}
        />
        <NumberField
          label="Output limit"
          unset={NOT_SENT}
          least={1}
          value={settings.outputLimit}
          onChange={(outputLimit) => set({ outputLimit })}
        />
      </div>
      <Field
        label="Extra request fields"
        hint={
          extra.ok ? "A JSON object, added to each request." : <span className="text-bad">{extra.error}</span>
        }
      >
        {(props) => (
          <TextArea
            {...props}
            code
            placeholder='{ "seed": 7 }'
            aria-invalid={!extra.ok}
            value={settings.extra}
            onChange={(typed) => set({ extra: typed })}
          />
        )}
      </Field>
    </section>
  );
}

function GuardSection(): ReactNode {
  const caps = useBoard((board) => board.caps);
  const set =
    (cap: keyof Caps) =>
    (value = caps[cap]) =>
      patchBoard({ caps: { ...caps, [cap]: value } });
  return (
    <section>
      <Heading>Guards</Heading>
      <p className="text-muted text-xs">
        A run is every request since your last message. It stops at any of these, and offers Continue.
      </p>
      <div className="grid grid-cols-2 gap-3">
        <NumberField label="Round cap" least={1} value={caps.rounds} onChange={set("rounds")} />
        <NumberField label="Token cap" least={1} value={caps.tokens} onChange={set("tokens")} />
        <NumberField label="Same call in rounds" least={2} value={caps.repeats} onChange={set("repeats")} />
      </div>
    </section>
  );
}

const stateNow = derived(["turns", "head", "state"], currentState);

function StateSection(): ReactNode {
  const state = useBoard((board) => board.state);
  const now = useBoard(stateNow);
  const parsed = parseJson(state.trim() || "{}");
  return (
    <section>
      <Heading>Handlers' shared state</Heading>
      <Field
        label="State at the start"
        hint={!parsed.ok && <span className="text-bad">Broken at {describeFault(parsed.error)}</span>}
      >
        {(props) => (
          <TextArea
            {...props}
            code
            aria-invalid={!parsed.ok}
            value={state}
            onChange={(typed) => patchBoard({ state: typed })}
          />
        )}
      </Field>
      {now !== state && (
        <div className="space-y-1">
          <p className="font-medium text-xs">At this point of the conversation</p>
          <Code text={now} className="rounded-md bg-sunken p-2" />
        </div>
      )}
    </section>
  );
}
