import { type ReactNode, useState } from "react";
import { keyVariableOf } from "@/lib/engine/endpoint/configured";
import { baseUrlProblem, originOf, silenceMinutesOf } from "@/lib/engine/endpoint/endpoint";
import { PROVIDERS } from "@/lib/engine/endpoint/providers";
import { ADAPTERS } from "@/lib/engine/wire/adapters";
import {
  changeEndpoint,
  type SavedEndpoint,
  useEndpoint,
  useEndpoints,
  useIsLent,
} from "@/lib/store/endpoints";
import { Check, Choice, Field, Input, NumberField } from "../ui/fields";
import { TextArea } from "../ui/text-area";
import { ConnectionTest } from "./connection-test";
import { ModelPicker } from "./model-picker";

export function ApiChoice(): ReactNode {
  const labels = { chat: ADAPTERS.chat.label, responses: ADAPTERS.responses.label };
  return (
    <Choice
      label="API"
      labels={labels}
      value={useEndpoint().api}
      onChange={(api) => changeEndpoint({ api })}
    />
  );
}

export function EndpointForm({ endpoint }: { endpoint: SavedEndpoint }): ReactNode {
  const provider = PROVIDERS[endpoint.provider];
  const isLent = useIsLent();
  const isLocal = useEndpoints(({ config }) => config.mode === "local");
  const urlProblem = endpoint.baseUrl && baseUrlProblem(endpoint.baseUrl);
  const keyHint = isLent
    ? "Leave it empty to use the server's key, which never reaches this browser."
    : isLocal
      ? `It goes only to this base URL. You can also start Callboard with ${keyVariableOf(endpoint)} set${endpoint.baseUrl === provider.baseUrl ? "" : ", and this address as --base-url"}.`
      : "It goes from this browser straight to the provider, never to this site.";
  return (
    <>
      <Field
        label="Base URL"
        hint={
          urlProblem ? (
            <span className="text-bad">{urlProblem}</span>
          ) : (
            "Changing its host or port clears the key and the headers."
          )
        }
      >
        {(props) => (
          <Input
            {...props}
            className="font-mono"
            placeholder={provider.baseUrlExample}
            value={endpoint.baseUrl}
            onChange={(event) => changeEndpoint({ baseUrl: event.target.value })}
          />
        )}
      </Field>
      <div className="space-y-1">
        <Field label="API key" hint={keyHint}>
          {(props) => (
            <Input
              {...props}
              type="password"
              placeholder={
                isLent
                  ? "The server's"
                  : provider.keyOptional
                    ? "None needed, unless the server asks"
                    : undefined
              }
              disabled={!originOf(endpoint.baseUrl)}
              value={endpoint.key}
              onChange={(event) => changeEndpoint({ key: event.target.value })}
            />
          )}
        </Field>
        <Check
          label="Remember the key in this browser, after the tab closes"
          checked={endpoint.remember}
          onChange={(remember) => changeEndpoint({ remember })}
        />
      </div>
      <ModelPicker endpoint={endpoint} />
      <ApiChoice />
      <details className="space-y-3" open={Object.keys(endpoint.headers).length > 0 || undefined}>
        <summary className="w-fit rounded text-muted">Headers and timeout</summary>
        <ExtraHeaders key={originOf(endpoint.baseUrl)} headers={endpoint.headers} />
        <NumberField
          label="Minutes of silence to allow"
          unset={String(silenceMinutesOf({ ...endpoint, silenceMinutes: undefined }))}
          least={0.01}
          fractions
          value={endpoint.silenceMinutes}
          onChange={(silenceMinutes) => changeEndpoint({ silenceMinutes })}
        />
      </details>
      <ConnectionTest endpoint={endpoint} />
    </>
  );
}

const HEADER_LINE = /^\s*([^:\s]+)\s*:\s*(.*?)\s*$/;

function ExtraHeaders({ headers }: { headers: Record<string, string> }): ReactNode {
  const [text, setText] = useState(() =>
    Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}`)
      .join("\n"),
  );
  const badLine = text.split("\n").findIndex((line) => line.trim() && !HEADER_LINE.test(line));
  function change(typed: string): void {
    setText(typed);
    const pairs = typed.split("\n").map((line) => HEADER_LINE.exec(line)?.slice(1));
    changeEndpoint({ headers: Object.fromEntries(pairs.filter((pair) => pair !== undefined)) });
  }
  return (
    <Field
      label="Extra headers"
      hint={
        badLine < 0 ? (
          "One a line. They are kept as the key is."
        ) : (
          <span className="text-bad">Line {badLine + 1} is not sent: write it as Name: value.</span>
        )
      }
    >
      {(props) => <TextArea {...props} code placeholder="Name: value" value={text} onChange={change} />}
    </Field>
  );
}
