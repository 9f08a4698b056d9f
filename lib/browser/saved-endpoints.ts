import { type Endpoint, originOf } from "../engine/endpoint/endpoint";
import { PROVIDER_IDS } from "../engine/endpoint/providers";
import { keep, keysUnder, recall } from "./web-storage";

export type SavedEndpoint = Endpoint & { id: string; remember: boolean };

type Secrets = Pick<Endpoint, "key" | "headers"> & { origin: string };

const GROUP = "endpoint.";
const secretsKey = (id: string): string => `secrets.${id}`;

/** Each has a record of its own, so that two tabs do not overwrite each other's. */
export function saveEndpoint({ key, headers, ...open }: SavedEndpoint): void {
  const secrets: Secrets = { key, headers, origin: originOf(open.baseUrl) };
  keep("browser", GROUP + open.id, open);
  keep("tab", secretsKey(open.id), open.remember ? undefined : secrets);
  keep("browser", secretsKey(open.id), open.remember ? secrets : undefined);
}

export function forgetEndpoint(id: string): void {
  keep("browser", GROUP + id, undefined);
  for (const lifetime of ["tab", "browser"] as const) keep(lifetime, secretsKey(id), undefined);
}

export function savedEndpoints(): SavedEndpoint[] {
  return keysUnder(GROUP)
    .sort()
    .flatMap((name) => {
      const open = recall<Omit<SavedEndpoint, "key" | "headers">>("browser", name);
      if (!open || !PROVIDER_IDS.includes(open.provider)) return [];
      const secrets = recall<Secrets>(open.remember ? "browser" : "tab", secretsKey(open.id));
      // Another tab may have pointed this endpoint elsewhere since the key was typed here.
      const { key = "", headers = {} } = secrets?.origin === originOf(open.baseUrl) ? secrets : {};
      return { ...open, key, headers };
    });
}
