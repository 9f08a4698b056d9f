import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { configuredEndpoint, type EndpointOptions, type Environment } from "../engine/endpoint/configured";
import type { Endpoint } from "../engine/endpoint/endpoint";
import { UsageError } from "./terminal";

/** The process's variables, over those in the working directory's .env.local. */
export function environment(): Environment {
  const file = existsSync(".env.local") ? new TextDecoder().decode(readFileSync(".env.local")) : "";
  if (file.includes("\0"))
    throw new UsageError(".env.local is UTF-16, as PowerShell writes it. Save it as UTF-8.");
  return { ...parseEnv(file), ...process.env };
}

export function endpointFromFlags(flags: EndpointOptions): Endpoint | undefined {
  const endpoint = configuredEndpoint(flags, environment());
  if (!endpoint.ok) throw new UsageError(endpoint.error);
  return endpoint.value;
}
