import { fail, type Outcome, ok } from "../outcome";
import { configuredEndpoint, type Environment } from "./configured";
import type { Endpoint } from "./endpoint";
import { PROVIDER_IDS, PROVIDERS } from "./providers";

/** What a class may do with the operator's endpoint. */
export type Allowance = { models: string[]; outputTokens: number; requests: number };

export type ServerConfig = {
  /** Only the command switches local mode on, and only on loopback. Every other start is hosted. */
  mode: "local" | "hosted";
  /** Differs between local starts, so that the page selects a flag's endpoint once and not on each reload. */
  launch: string;
  token: string;
  selected?: Endpoint;
  /** The endpoints, with their keys, that the token unlocks. */
  lent: Endpoint[];
  allowance?: Allowance;
};

const MIN_HOSTED_TOKEN_LENGTH = 12;

export function readServerConfig(env: Environment): Outcome<ServerConfig> {
  const named = configuredEndpoint(
    {
      provider: env.CALLBOARD_PROVIDER,
      baseUrl: env.CALLBOARD_BASE_URL,
      model: env.CALLBOARD_MODEL,
      api: env.CALLBOARD_API,
    },
    env,
  );
  if (!named.ok) return named;
  const selected = named.value;
  const token = env.CALLBOARD_ACCESS_TOKEN?.trim() ?? "";
  const launch = env.CALLBOARD_LOCAL_LAUNCH ?? "";
  if (launch) {
    const lent = [selected, ...presetsIn(env)].filter((endpoint): endpoint is Endpoint =>
      Boolean(endpoint?.key),
    );
    return ok({ mode: "local", launch, token, selected, lent });
  }
  if (!selected || selected.provider === "practice") return ok({ mode: "hosted", launch, token, lent: [] });
  if (token.length < MIN_HOSTED_TOKEN_LENGTH)
    return fail(
      `To lend an endpoint, set CALLBOARD_ACCESS_TOKEN to ${MIN_HOSTED_TOKEN_LENGTH} or more characters.`,
    );
  const allowance = readAllowance(env, selected.model);
  if (!allowance.ok) return allowance;
  const operator = { ...selected, model: selected.model || (allowance.value.models[0] ?? "") };
  return ok({
    mode: "hosted",
    launch,
    token,
    selected: operator,
    lent: [operator],
    allowance: allowance.value,
  });
}

function presetsIn(env: Environment): (Endpoint | undefined)[] {
  return PROVIDER_IDS.filter((provider) => PROVIDERS[provider].baseUrl).map((provider) => {
    const endpoint = configuredEndpoint({ provider }, env);
    return endpoint.ok ? endpoint.value : undefined;
  });
}

function readAllowance(env: Environment, model: string): Outcome<Allowance> {
  const listed = [model, ...(env.CALLBOARD_ALLOWED_MODELS ?? "").split(",")].map((name) => name.trim());
  const models = [...new Set(listed.filter(Boolean))];
  if (models.length === 0)
    return fail("To lend an endpoint, set CALLBOARD_MODEL or CALLBOARD_ALLOWED_MODELS.");
  const numbers = { CALLBOARD_MAX_OUTPUT_TOKENS: 2048, CALLBOARD_REQUEST_BUDGET: 1000 };
  for (const name of Object.keys(numbers) as (keyof typeof numbers)[]) {
    const text = env[name]?.trim();
    if (!text) continue;
    if (!/^[1-9]\d*$/.test(text)) return fail(`${name} must be a whole number above 0, not "${text}".`);
    numbers[name] = Number(text);
  }
  return ok({
    models,
    outputTokens: numbers.CALLBOARD_MAX_OUTPUT_TOKENS,
    requests: numbers.CALLBOARD_REQUEST_BUDGET,
  });
}
