// The page's dealings with the server that it came from.
import { cleanBaseUrl, type Endpoint, type Fetch } from "../engine/endpoint/endpoint";
import { PROVIDERS } from "../engine/endpoint/providers";
import {
  BASE_URL_HEADER,
  type PageConfig,
  RELAY_PATH,
  TOKEN_HEADER,
  UPSTREAM_HEADERS_HEADER,
} from "../engine/endpoint/relay-protocol";
import { keep, recall } from "./web-storage";

let token = "";
const tokenHeader = (): Record<string, string> =>
  token ? { [TOKEN_HEADER]: encodeURIComponent(token) } : {};

/** Reads a value from the URL's fragment and removes it from there, so that it is not copied or bookmarked. */
export function takeFromFragment(name: string): string | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const value = fields.get(name);
  if (value === null) return undefined;
  fields.delete(name);
  const rest = fields.toString();
  history.replaceState(history.state, "", location.pathname + location.search + (rest && `#${rest}`));
  return value;
}

export async function fetchConfig(): Promise<PageConfig> {
  token = takeFromFragment("token") ?? (token || recall<string>("tab", "token")) ?? "";
  keep("tab", "token", token || undefined);
  const response = await fetch("/api/config", { method: "POST", headers: tokenHeader() });
  const body = await response.json();
  return response.ok ? body : { mode: "hosted", launch: "", lent: [], problem: body.error.message };
}

export const isLent = ({ baseUrl }: Endpoint, config: PageConfig): boolean =>
  config.lent.includes(cleanBaseUrl(baseUrl));

const usesRelay = (endpoint: Endpoint, config: PageConfig): boolean =>
  config.mode === "local" || (isLent(endpoint, config) && !endpoint.key);

/** A browser says only "Failed to fetch". */
const because = (reason: string) => (): never => {
  throw new Error(reason);
};

export function fetchFor(endpoint: Endpoint, config: PageConfig): Fetch {
  const baseUrl = cleanBaseUrl(endpoint.baseUrl);
  return (url, { headers, body, method, signal }) => {
    const upstream = Object.fromEntries(new Headers(headers));
    if (!usesRelay(endpoint, config)) {
      const direct = { ...upstream, ...PROVIDERS[endpoint.provider].browserHeaders };
      return fetch(url, {
        method,
        body,
        signal,
        headers: direct,
        redirect: "manual",
        credentials: "omit",
      }).catch(
        because(
          "it is down, or does not let pages on this site call it (CORS). Callboard on your own machine has no such limit.",
        ),
      );
    }
    return fetch(RELAY_PATH + url.slice(new URL(`${baseUrl}/`).href.length - 1), {
      method: "POST",
      body,
      signal,
      headers: {
        ...tokenHeader(),
        [BASE_URL_HEADER]: new URL(baseUrl).href,
        [UPSTREAM_HEADERS_HEADER]: new URLSearchParams(upstream).toString(),
      },
    }).catch(
      because("Callboard's own server, which relays the request, did not answer. Is it still running?"),
    );
  };
}
