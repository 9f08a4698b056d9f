import { createHash, timingSafeEqual } from "node:crypto";
import { isLoopback } from "../engine/endpoint/endpoint";
import { TOKEN_HEADER } from "../engine/endpoint/relay-protocol";
import type { ServerConfig } from "../engine/endpoint/server-config";

/** Why a request does not come from this server's own page. X-Forwarded-* is the client's word, and is not read. */
export function foreignCaller({ headers }: Request, mode: ServerConfig["mode"]): string | undefined {
  const host = headers.get("host")?.toLowerCase() ?? "";
  // A page on another name that resolves to 127.0.0.1 is same-origin with itself, so the name is checked too.
  if (mode === "local" && !isLoopback(host.replace(/:\d+$/, "")))
    return "In local mode, Callboard answers only at localhost or 127.0.0.1.";
  const origin = headers.get("origin") ?? "";
  if (!URL.canParse(origin) || new URL(origin).host !== host)
    return "Only Callboard's own page may call this.";
}

export function hasToken({ headers }: Request, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const given = headers.get(TOKEN_HEADER) ?? "";
  return token !== "" && timingSafeEqual(digest(given), digest(encodeURIComponent(token)));
}
