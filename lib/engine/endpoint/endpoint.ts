import type { Api, Dialect, RequestSettings } from "../board/format";
import { fingerprint } from "../id";
import { PROVIDERS, type ProviderId } from "./providers";

/** Belongs to a browser or a process, never to a board. */
export type Endpoint = {
  provider: ProviderId;
  baseUrl: string;
  api: Api;
  model: string;
  key: string;
  headers: Record<string, string>;
  /** Where this server differs from its provider's row. */
  dialect?: Partial<Dialect>;
  silenceMinutes?: number;
};

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export function newEndpoint(provider: ProviderId, fields: Partial<Endpoint> = {}): Endpoint {
  const { baseUrl, api = "chat" } = PROVIDERS[provider];
  return {
    provider,
    baseUrl,
    api,
    model: provider === "practice" ? "practice" : "",
    key: "",
    headers: {},
    ...fields,
  };
}

/** People paste a base URL with a trailing slash, or the whole URL of a request. */
export const cleanBaseUrl = (url: string): string =>
  url.trim().replace(/(\/chat\/completions|\/responses)?\/*$/, "");

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : "");
export const serverFingerprint = (baseUrl: string): string => fingerprint(cleanBaseUrl(baseUrl));

export const isLoopback = (hostname: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);

export function baseUrlProblem(baseUrl: string): string | undefined {
  if (!/^https?:\/\//i.test(baseUrl.trim()) || !URL.canParse(baseUrl)) {
    return "The base URL must start with http:// or https://.";
  }
  const { username, password } = new URL(baseUrl);
  if (username || password) return "The base URL cannot hold a user name or password. Use a key or a header.";
  // Even an empty one would swallow the path that is added to it.
  if (/[?#]/.test(baseUrl)) return "The base URL cannot hold a query or a fragment.";
}

/** Why a request cannot be sent to this endpoint. It never quotes a key. */
export function endpointProblem({ baseUrl, key, headers }: Endpoint): string | undefined {
  const isPrintable = (value: string): boolean => /^[ -~]*$/.test(value.trim());
  if (!isPrintable(key)) return "The key holds a character that a header cannot carry. Paste it again.";
  if (
    Object.entries(headers).some(
      ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || !isPrintable(value),
    )
  ) {
    return "An extra header has a name or a value that HTTP does not allow.";
  }
  return baseUrlProblem(baseUrl);
}

export function keyHeaders(provider: ProviderId, key: string): Record<string, string> {
  if (!key.trim()) return {};
  const name = PROVIDERS[provider].keyHeader;
  return name ? { [name]: key.trim() } : { authorization: `Bearer ${key.trim()}` };
}

/** A model on this machine may take minutes to load. */
export function silenceMinutesOf({ silenceMinutes, baseUrl }: Endpoint): number {
  return silenceMinutes ?? (URL.canParse(baseUrl) && isLoopback(new URL(baseUrl).hostname) ? 15 : 5);
}

export function dialectOf(endpoint: Endpoint, { outputLimitName }: RequestSettings): Dialect {
  return {
    outputLimitName: "max_tokens",
    streamUsage: true,
    ...PROVIDERS[endpoint.provider].dialect,
    ...(outputLimitName && { outputLimitName }),
    ...endpoint.dialect,
  };
}
