import type { ReactNode } from "react";
import { PROVIDERS } from "@/lib/engine/endpoint/providers";
import { removeEndpoint, selectEndpoint, useEndpoint, useEndpoints } from "@/lib/store/endpoints";
import { closeDialog } from "@/lib/store/view";
import { Button } from "../ui/button";
import { ListButton } from "../ui/list-button";
import { Modal } from "../ui/modal";
import { ApiChoice, EndpointForm } from "./endpoint-form";
import { ProviderList } from "./provider-list";

export default function EndpointDialog(): ReactNode {
  const all = useEndpoints((endpoints) => endpoints.all);
  const endpoint = useEndpoint();
  const isPractice = endpoint.provider === "practice";
  return (
    <Modal
      wide
      title="Endpoint"
      className="flex max-sm:flex-col sm:min-h-96"
      footer={
        <>
          {!isPractice && (
            <Button look="quiet" className="mr-auto" onClick={removeEndpoint}>
              Remove this endpoint
            </Button>
          )}
          <Button look="primary" onClick={closeDialog}>
            Done
          </Button>
        </>
      }
    >
      <div className="shrink-0 space-y-2 p-3 max-sm:border-b sm:w-72 sm:border-r">
        <ul aria-label="Saved endpoints">
          {all.map(({ id, provider, model, baseUrl }) => (
            <ListButton key={id} isCurrent={id === endpoint.id} onClick={() => selectEndpoint(id)}>
              <span className="font-medium">
                {provider === "custom" && URL.canParse(baseUrl)
                  ? new URL(baseUrl).host
                  : PROVIDERS[provider].name}
              </span>{" "}
              {provider !== "practice" && <span className="text-muted">{model}</span>}
            </ListButton>
          ))}
        </ul>
        <ProviderList />
      </div>
      <div className="min-w-0 flex-1 space-y-4 p-4">
        {isPractice ? <AboutPractice /> : <EndpointForm key={endpoint.id} endpoint={endpoint} />}
      </div>
    </Modal>
  );
}

function AboutPractice(): ReactNode {
  return (
    <>
      <h3 className="font-semibold text-base">The practice model is not an LLM</h3>
      <p>
        It is a set of rules that speaks the real protocol. It picks tools by the words that your message
        shares with their names and descriptions, fills arguments from the message, and answers from the
        results. It says nothing about how well a real model would do.
      </p>
      <p>
        Your own program can use it too, with any key, at{" "}
        <code className="rounded bg-sunken px-1">{location.origin}/v1</code>.
      </p>
      <ApiChoice />
      <p className="text-muted">For a real model, add a provider or your own server.</p>
    </>
  );
}
