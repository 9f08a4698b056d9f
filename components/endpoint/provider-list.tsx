import type { ReactNode } from "react";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/engine/endpoint/providers";
import { addEndpoint } from "@/lib/store/endpoints";
import { Button } from "../ui/button";
import { onSingleClick } from "../ui/input-events";

export function ProviderList(): ReactNode {
  return (
    <fieldset aria-label="Add a provider" className="grid grid-cols-2 border-t pt-2">
      <p className="col-span-2 px-2 py-1 font-medium text-xs">Add a provider</p>
      {PROVIDER_IDS.filter((id) => id !== "practice").map((id) => (
        <Button
          key={id}
          look="quiet"
          className="justify-start! px-2! font-normal!"
          onClick={onSingleClick(() => addEndpoint(id))}
        >
          {PROVIDERS[id].name}
        </Button>
      ))}
    </fieldset>
  );
}
