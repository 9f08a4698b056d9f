import { randomBytes } from "node:crypto";
import type { EndpointOptions, Environment } from "../engine/endpoint/configured";
import { isLoopback } from "../engine/endpoint/endpoint";
import { readServerConfig } from "../engine/endpoint/server-config";
import { newId } from "../engine/id";
import { environment } from "./environment";
import { UsageError } from "./terminal";

/** The environment that the server starts in. Flags reach it as variables, as they would from an operator. */
export function launchVariables(flags: EndpointOptions & { host: string }): Environment {
  const given = environment();
  const namesServer = Boolean(flags.provider || flags.baseUrl);
  const variables: Environment = {
    ...given,
    ...(namesServer && {
      CALLBOARD_PROVIDER: flags.provider ?? "",
      CALLBOARD_BASE_URL: flags.baseUrl ?? "",
      CALLBOARD_MODEL: "",
      CALLBOARD_API: "",
    }),
    ...(flags.model && { CALLBOARD_MODEL: flags.model }),
    ...(flags.api && { CALLBOARD_API: flags.api }),
    CALLBOARD_LOCAL_LAUNCH: isLoopback(flags.host) ? newId() : "",
    CALLBOARD_ACCESS_TOKEN: given.CALLBOARD_ACCESS_TOKEN || randomBytes(18).toString("base64url"),
  };
  const config = readServerConfig(variables);
  if (!config.ok) throw new UsageError(config.error);
  if ((flags.model || flags.api) && !config.value.selected)
    throw new UsageError("--model and --api need --provider or --base-url.");
  return variables;
}
