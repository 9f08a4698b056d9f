import { keyVariableOf } from "../endpoint/configured";
import { cleanBaseUrl, type Endpoint, keyHeaders } from "../endpoint/endpoint";
import { PROVIDERS } from "../endpoint/providers";
import { ADAPTERS } from "../wire/adapters";

/** Where `callboard` serves the practice model to other programs. */
/** Where a program reaches the endpoint. Unless a page has said where its practice model is, that is at the usual port. */
export function publicBaseUrl({ baseUrl }: Endpoint): string {
  const base = cleanBaseUrl(baseUrl);
  return base === PROVIDERS.practice.baseUrl ? "http://127.0.0.1:4747/v1" : base;
}

/** Any extra header may hold a secret, so an export reads each from a variable. */
export const headerVariable = (name: string): string => `HEADER_${name.toUpperCase().replace(/\W/g, "_")}`;

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A command for a POSIX shell that sends this body. It holds no key and no extra header's value. */
export function curlCommand(endpoint: Endpoint, body: string): string {
  const extra = Object.keys(endpoint.headers);
  const key = endpoint.provider === "practice" ? "" : `$${keyVariableOf(endpoint)}`;
  const headers = [
    ...Object.entries({ "content-type": "application/json", ...keyHeaders(endpoint.provider, key) })
      .filter(([name]) => !extra.some((other) => other.toLowerCase() === name))
      .map(([name, value]) => `"${name}: ${value}"`),
    ...extra.map((name) => `${quoted(`${name}: `)}"$${headerVariable(name)}"`),
  ];
  // A here-document has no limit on its size, as an argument has.
  const lines = new Set(body.split(/\r?\n/));
  let end = "JSON";
  while (lines.has(end)) end += "_";
  const command = [
    `curl ${urlWord(endpoint)}`,
    ...headers.map((header) => `-H ${header}`),
    `--data-binary @- <<'${end}'`,
  ];
  return `${command.join(" \\\n  ")}\n${body}\n${end}`;
}

function urlWord(endpoint: Endpoint): string {
  const base = publicBaseUrl(endpoint);
  const { path } = ADAPTERS[endpoint.api];
  if (base === PROVIDERS.openai.baseUrl) return `"\${OPENAI_BASE_URL:-${base}}${path}"`;
  const url = base + path;
  // curl would read brackets and braces as a range of URLs.
  return `${/[[\]{}]/.test(url) ? "--globoff " : ""}${quoted(url)}`;
}
