import { type ReactNode, useState } from "react";
import { STOP_LABELS } from "@/lib/engine/tests/expectations";
import { type Expectation, type ExpectedStop, STOPS } from "@/lib/engine/tests/format";
import { useNames } from "../composer/tool-choice";
import { Check, Input, NumberField, Options, Select } from "../ui/fields";
import { TextArea } from "../ui/text-area";
import { ToolSelect } from "./list-editor";

type Kind = Expectation["kind"];
type Props = { expectation: Expectation; onChange: (expectation: Expectation) => void };

const KINDS: Record<Kind, string> = {
  called: "Calls",
  calls: "Calls only",
  not_called: "Does not call",
  valid: "Every call is valid",
  result: "A result contains",
  answer: "The answer contains",
  stopped: "Ends",
  max_rounds: "Takes at most",
  max_tokens: "Uses at most",
};

function fresh(kind: Kind, tool: string): Expectation {
  const all: { [Each in Kind]: Expectation & { kind: Each } } = {
    called: { kind: "called", tool },
    calls: { kind: "calls", tools: [tool] },
    not_called: { kind: "not_called", tool },
    valid: { kind: "valid" },
    result: { kind: "result", contains: "" },
    answer: { kind: "answer", contains: "" },
    stopped: { kind: "stopped", stop: "answered" },
    max_rounds: { kind: "max_rounds", rounds: 3 },
    max_tokens: { kind: "max_tokens", tokens: 5000 },
  };
  return all[kind];
}

export function ExpectationRow({ expectation, onChange }: Props): ReactNode {
  const [firstTool = ""] = useNames();
  return (
    <>
      <Select
        aria-label="Kind"
        value={expectation.kind}
        onChange={(event) => onChange(fresh(event.target.value as Kind, firstTool))}
      >
        <Options labels={KINDS} />
      </Select>
      <Details expectation={expectation} onChange={onChange} />
    </>
  );
}

function Details({ expectation: it, onChange }: Props): ReactNode {
  const set = (fields: object): void => onChange({ ...it, ...fields });
  const text = "contains" in it && (
    <Input
      aria-label="Text"
      placeholder="Text, in any case"
      className="flex-1 basis-32"
      value={it.contains}
      onChange={(event) => set({ contains: event.target.value })}
    />
  );
  const optionalTool = (tool?: string): ReactNode => (
    <ToolSelect any value={tool} onChange={(name) => set({ tool: name || undefined })} />
  );
  switch (it.kind) {
    case "called":
      return (
        <>
          <ToolSelect value={it.tool} onChange={(tool) => set({ tool })} />
          <Check
            label="and no other fields"
            checked={it.exact ?? false}
            onChange={(exact) => set({ exact })}
          />
          <TextArea
            code
            aria-label="Arguments"
            placeholder="Arguments to match, as JSON. Empty: any."
            value={it.arguments ?? ""}
            onChange={(typed) => set({ arguments: typed })}
          />
        </>
      );
    case "calls":
      return (
        <>
          <Check
            label="in any order"
            checked={it.anyOrder ?? false}
            onChange={(anyOrder) => set({ anyOrder })}
          />
          <NameList names={it.tools} onChange={(tools) => set({ tools })} />
        </>
      );
    case "not_called":
      return optionalTool(it.tool);
    case "result":
      return (
        <>
          {text}
          {optionalTool(it.tool)}
        </>
      );
    case "answer":
      return (
        <>
          {text}
          <Check label="must be absent" checked={it.not ?? false} onChange={(not) => set({ not })} />
        </>
      );
    case "stopped":
      return (
        <Select
          aria-label="How"
          value={it.stop}
          onChange={(event) => set({ stop: event.target.value as ExpectedStop })}
        >
          <Options labels={Object.fromEntries(STOPS.map((stop) => [stop, STOP_LABELS[stop]]))} />
        </Select>
      );
    case "max_rounds":
      return (
        <NumberField
          inline
          label="rounds"
          least={1}
          value={it.rounds}
          onChange={(rounds) => set({ rounds })}
        />
      );
    case "max_tokens":
      return (
        <NumberField
          inline
          label="tokens"
          least={1}
          value={it.tokens}
          onChange={(tokens) => set({ tokens })}
        />
      );
    case "valid":
      return null;
  }
}

function NameList({ names, onChange }: { names: string[]; onChange: (names: string[]) => void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      aria-label="Tools, with commas between"
      className="font-mono"
      placeholder="No call at all"
      value={typed ?? names.join(", ")}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value.split(/[\s,]+/).filter(Boolean));
      }}
    />
  );
}
