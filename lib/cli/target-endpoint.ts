import type { EndpointOptions } from "../engine/endpoint/configured";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { PROVIDERS } from "../engine/endpoint/providers";
import type { Imported } from "../engine/import/import-text";
import { endpointFromFlags } from "./environment";
import { UsageError } from "./terminal";

/**
 * Where a command sends its requests. A request's own model and API hold unless a flag overrides
 * them. There is no default server, so that CI never passes on the practice model by accident.
 */
export function targetEndpoint(flags: EndpointOptions, own: Pick<Imported, "model" | "api"> = {}): Endpoint {
  const endpoint = endpointFromFlags({
    ...flags,
    model: flags.model || own.model,
    api: flags.api ?? own.api,
  });
  if (!endpoint)
    throw new UsageError("Name a server with --provider or --base-url. --provider practice needs no key.");
  const { name, baseUrl, keyOptional, keyVariable } = PROVIDERS[endpoint.provider];
  if (keyOptional || endpoint.baseUrl !== baseUrl) return endpoint;
  if (!endpoint.key)
    throw new UsageError(`${name} needs a key. Set ${keyVariable}, or put it in .env.local.`);
  if (!endpoint.model) throw new UsageError(`${name} needs a model. Name one with --model.`);
  return endpoint;
}
