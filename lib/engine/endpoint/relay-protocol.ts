// What the page and its server agree on.
import type { Endpoint } from "./endpoint";

export const RELAY_PATH = "/api/relay";
export const BASE_URL_HEADER = "x-callboard-base-url";
/** The headers for the upstream server, as a query string. */
export const UPSTREAM_HEADERS_HEADER = "x-callboard-headers";
export const TOKEN_HEADER = "x-callboard-token";

/** An endpoint as the browser may know it: the type has no place for a key. */
type PublicEndpoint = Pick<Endpoint, "provider" | "baseUrl" | "api" | "model">;

export type PageConfig = {
  mode: "local" | "hosted";
  launch: string;
  selected?: PublicEndpoint;
  /** The base URLs for which the server holds the key. */
  lent: string[];
  /** The operator's settings cannot be used, or the page's token is wrong. */
  problem?: string;
};
