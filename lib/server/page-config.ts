import type { Environment } from "../engine/endpoint/configured";
import { type PageConfig, TOKEN_HEADER } from "../engine/endpoint/relay-protocol";
import { readServerConfig } from "../engine/endpoint/server-config";
import { errorResponse } from "../engine/wire/error-response";
import { foreignCaller, hasToken } from "./guards";

/** Tells the page how this server was started. A hosted one names its endpoint only to holders of the token. */
export function pageConfig(request: Request, env: Environment): Response {
  const answer = (config: PageConfig): Response => Response.json(config);
  const read = readServerConfig(env);
  if (!read.ok) return answer({ mode: "hosted", launch: "", lent: [], problem: read.error });
  const { mode, launch, token, selected, lent } = read.value;
  const foreign = foreignCaller(request, mode);
  if (foreign) return errorResponse(403, foreign);
  if (mode === "hosted" && !hasToken(request, token)) {
    const isWrong = lent.length > 0 && Boolean(request.headers.get(TOKEN_HEADER));
    const problem = isWrong ? "This link's access token is not the server's. Ask for a new link." : undefined;
    return answer({ mode, launch, lent: [], problem });
  }
  return answer({
    mode,
    launch,
    selected: selected && {
      provider: selected.provider,
      baseUrl: selected.baseUrl,
      api: selected.api,
      model: selected.model,
    },
    lent: lent.map((endpoint) => endpoint.baseUrl),
  });
}
