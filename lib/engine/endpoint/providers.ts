import type { Api, Dialect } from "../board/format";
import type { Target } from "../lint/targets";

/** Whatever differs between providers is a field here, never a branch in code. */
export type Provider = {
  name: string;
  /** Empty where each user has their own. */
  baseUrl: string;
  /** What to type where there is no fixed base URL. */
  baseUrlExample?: string;
  api?: Api;
  keyVariable: string;
  /** It runs on the user's machine and works without a key. */
  keyOptional?: boolean;
  /** The header that carries the key, if not `Authorization: Bearer`. */
  keyHeader?: string;
  /** Needed only when a page calls the provider directly. */
  browserHeaders?: Record<string, string>;
  dialect?: Partial<Dialect>;
  /** The schema rules that the editor starts with, if not OpenAI's. */
  target?: Target;
  /** Targets that describe its native API, whose errors may not hold at this base URL. */
  nativeTargets?: Target[];
};

/** The key for a server that is given by its URL. */
export const CUSTOM_KEY_VARIABLE = "CALLBOARD_API_KEY";

const table = {
  practice: {
    name: "Practice model",
    baseUrl: "http://practice.invalid/v1",
    keyVariable: CUSTOM_KEY_VARIABLE,
    keyOptional: true,
  },
  openai: {
    name: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    api: "responses",
    keyVariable: "OPENAI_API_KEY",
    dialect: { outputLimitName: "max_completion_tokens" },
  },
  azure: {
    name: "Azure OpenAI",
    baseUrl: "",
    baseUrlExample: "https://RESOURCE.openai.azure.com/openai/v1",
    api: "responses",
    keyVariable: "AZURE_OPENAI_API_KEY",
    keyHeader: "api-key",
    dialect: { outputLimitName: "max_completion_tokens" },
  },
  anthropic: {
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keyVariable: "ANTHROPIC_API_KEY",
    target: "anthropic",
    nativeTargets: ["anthropic", "anthropic-strict"],
    browserHeaders: { "anthropic-dangerous-direct-browser-access": "true" },
  },
  gemini: {
    name: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    keyVariable: "GEMINI_API_KEY",
    target: "gemini",
    nativeTargets: ["gemini"],
    dialect: {
      foreignCallEcho:
        '{"extra_content":{"google":{"thought_signature":"skip_thought_signature_validator"}}}',
    },
  },
  openrouter: {
    name: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
  },
  groq: {
    name: "Groq",
    baseUrl: "https://api.groq.com/openai/v1",
    keyVariable: "GROQ_API_KEY",
    dialect: { outputLimitName: "max_completion_tokens", streamUsage: false },
  },
  mistral: {
    name: "Mistral",
    baseUrl: "https://api.mistral.ai/v1",
    keyVariable: "MISTRAL_API_KEY",
    dialect: { streamUsage: false, shortCallIds: true },
  },
  deepseek: {
    name: "DeepSeek",
    baseUrl: "https://api.deepseek.com",
    keyVariable: "DEEPSEEK_API_KEY",
    dialect: { foreignTurnEcho: '{"reasoning_content":""}' },
  },
  xai: {
    name: "xAI",
    baseUrl: "https://api.x.ai/v1",
    keyVariable: "XAI_API_KEY",
    dialect: { outputLimitName: "max_completion_tokens" },
  },
  ollama: {
    name: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    keyVariable: "OLLAMA_API_KEY",
    target: "ollama",
    keyOptional: true,
  },
  lmstudio: {
    name: "LM Studio",
    baseUrl: "http://localhost:1234/v1",
    keyVariable: "LM_API_TOKEN",
    keyOptional: true,
  },
  vllm: { name: "vLLM", baseUrl: "http://localhost:8000/v1", keyVariable: "VLLM_API_KEY", keyOptional: true },
  "llama.cpp": {
    name: "llama.cpp",
    baseUrl: "http://127.0.0.1:9931/v1",
    keyVariable: "LLAMA_API_KEY",
    target: "llama.cpp",
    keyOptional: true,
  },
  custom: {
    name: "Custom endpoint",
    baseUrl: "",
    baseUrlExample: "https://example.com/v1",
    keyVariable: CUSTOM_KEY_VARIABLE,
    keyOptional: true,
  },
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof table;
export const PROVIDERS: Record<ProviderId, Provider> = table;
export const PROVIDER_IDS = Object.keys(table) as ProviderId[];
