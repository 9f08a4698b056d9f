import { Agent, fetch, type RequestInit } from "undici";
import type { Fetch } from "../engine/endpoint/endpoint";

// Node's own fetch gives up after five silent minutes, in which a local model may still be loading.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export const nodeFetch: Fetch = (url, init) =>
  fetch(url, { ...(init as RequestInit), dispatcher }) as Promise<unknown> as Promise<Response>;
