// What a server's model list teaches.
import { keep } from "../browser/web-storage";
import { type Endpoint, serverFingerprint } from "../engine/endpoint/endpoint";
import { type ListedModel, listModels } from "../engine/wire/models";
import { changeEndpoint, connectionTo, currentEndpoint, useEndpoints } from "./endpoints";

const LIST_MS = 15_000;

/** A server's only model is chosen, unless the user has chosen. */
export async function askForModels(endpoint: Endpoint): ReturnType<typeof listModels> {
  const listed = await listModels(connectionTo(endpoint), AbortSignal.timeout(LIST_MS));
  const [only, ...others] = listed.ok ? listed.value : [];
  if (only && others.length === 0 && currentEndpoint() === endpoint && !endpoint.model)
    changeEndpoint({ model: only.id });
  return listed;
}

export function notePrice(endpoint: Endpoint, models: ListedModel[]): void {
  const server = serverFingerprint(endpoint.baseUrl);
  const { id: model, price } = models.find(({ id }) => id === endpoint.model.trim()) ?? {};
  if (!model || !price) return;
  const others = useEndpoints.getState().prices.filter((old) => old.server !== server || old.model !== model);
  const prices = [...others.slice(-50), { ...price, server, model }];
  keep("browser", "prices", prices);
  useEndpoints.setState({ prices });
}
