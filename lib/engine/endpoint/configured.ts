import { APIS } from "../board/format";
import { fail, type Outcome, ok } from "../outcome";
import { cleanBaseUrl, type Endpoint, endpointProblem, newEndpoint, originOf } from "./endpoint";
import { CUSTOM_KEY_VARIABLE, PROVIDER_IDS, PROVIDERS } from "./providers";

/** An endpoint as flags or environment variables name it. */
export type EndpointOptions = { provider?: string; baseUrl?: string; model?: string; api?: string };
export type Environment = Record<string, string | undefined>;

/** A provider's key is for that provider's own address. Any other address has a variable of its own. */
export function keyVariableOf({ provider, baseUrl }: Pick<Endpoint, "provider" | "baseUrl">): string {
  const preset = PROVIDERS[provider];
  const isElsewhere = preset.baseUrl !== "" && originOf(preset.baseUrl) !== originOf(baseUrl);
  return isElsewhere ? CUSTOM_KEY_VARIABLE : preset.keyVariable;
}

/** The endpoint with its key, or undefined where the options name neither a provider nor a URL. */
export function configuredEndpoint(
  options: EndpointOptions,
  env: Environment,
): Outcome<Endpoint | undefined> {
  if (!options.provider && !options.baseUrl) return ok(undefined);
  const provider = PROVIDER_IDS.find((id) => id === (options.provider?.toLowerCase() || "custom"));
  if (!provider) return fail(`There is no provider "${options.provider}". Use ${PROVIDER_IDS.join(", ")}.`);
  const api = APIS.find((name) => name === options.api);
  if (options.api && !api) return fail(`There is no API "${options.api}". Use ${APIS.join(" or ")}.`);
  const preset = newEndpoint(provider);
  if (provider === "practice" && options.baseUrl) return fail("The practice model takes no base URL.");
  const baseUrl = cleanBaseUrl(options.baseUrl || preset.baseUrl);
  if (!baseUrl) {
    const { name, baseUrlExample } = PROVIDERS[provider];
    return fail(`${name} needs a base URL, such as ${baseUrlExample}.`);
  }
  const endpoint = {
    ...preset,
    baseUrl,
    api: api ?? preset.api,
    model: options.model || preset.model,
    key: provider === "practice" ? "" : (env[keyVariableOf({ provider, baseUrl })] ?? "").trim(),
  };
  const problem = endpointProblem(endpoint);
  return problem ? fail(problem) : ok(endpoint);
}
