import { isObject, type Json, type JsonObject } from "../json/value";

const CREDENTIAL_NAME =
  /(?:api_?key|access_?key(?:_?id)?|subscription_key|authorization|authentication|secret|password|credentials?|cookie|headers|connection_?string)$|(?:^|_)(?:auth|key|sig|signature)$|^token$|(?:access|api|auth|authorization|bearer|refresh|session|id|hf)_?token$/i;
/** Request fields that end like a credential's name and are none. */
const HARMLESS = /cache_?key$|idempotency_?key$/i;

export const isCredentialName = (name: string): boolean =>
  CREDENTIAL_NAME.test(name.replaceAll("-", "_")) && !HARMLESS.test(name);

/** Inside these, `password` is the name of a property or a word in a conversation. */
const CONTENT =
  /^(?:messages|input|contents|functions?|function_?declarations|properties|\$defs|\w*schema)$/i;

/** A request or a tool without the credentials in its fields, headers and URLs. `notes` names the fields. */
export function dropCredentials(body: JsonObject, notes: string[]): JsonObject {
  const dropped = new Set<string>();
  const clean = (value: Json, name: string): Json => {
    if (Array.isArray(value)) return value.map((item) => clean(item, name));
    if (typeof value === "string") {
      const url = /^https?:\/\/\S+$/.test(value) ? withoutUrlCredentials(value) : value;
      if (url !== value) dropped.add(`the URL in ${name}`);
      return url;
    }
    if (!isObject(value)) return value;
    const kept = Object.entries(value).flatMap(([key, item = null]) => {
      const isContent = CONTENT.test(key) || (key === "parameters" && "name" in value);
      if (!isCredentialName(key)) return [[key, isContent ? item : clean(item, key)]];
      dropped.add(key);
      return [];
    });
    return Object.fromEntries(kept);
  };
  const cleaned = clean(body, "") as JsonObject;
  if (dropped.size > 0) notes.push(`Credentials were discarded from ${[...dropped].join(", ")}.`);
  return cleaned;
}

export function withoutUrlCredentials(url: string): string {
  const [, address = "", query] = /^([^?]*)(?:\?(.*))?$/s.exec(url) ?? [];
  const kept = query?.split("&").filter((pair) => !isCredentialName(pair.split("=")[0] ?? "")) ?? [];
  return address.replace(/\/\/[^/]*@/, "//") + (kept.length > 0 ? `?${kept.join("&")}` : "");
}

const SECRETS_IN_TEXT = [
  /(\bBearer\s+|:\s{0,9}["']?(?:Basic|Token)\s+(?=\S{8}))([^\s"'\\]+)/gi,
  /\b(sk-|gsk_|xai-|hf_|AIza)([\w-]{8,})/g,
  /(\/\/)([^\s/@"']+)(?=@)/g,
  /((?:^|\s)(?:-u|--user|--oauth2-bearer|-b|--cookie)[\s=]*["']?)([^\s"']+)/g,
  /((?:key|token|secret|password|auth\w{0,12}|credentials?|signature|cookie)\\?["']?\s{0,9}[:=]\s{0,9}\\?["']?)([^\s"'\\&,{}[\]]+)/gi,
];

/** For showing a line of an imported text: stars take the place of credentials, so columns hold. */
export const maskCredentials = (line: string): string =>
  SECRETS_IN_TEXT.reduce(
    (text, pattern) => text.replace(pattern, (_, lead, secret) => lead + "*".repeat(secret.length)),
    line,
  );
