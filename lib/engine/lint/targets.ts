export const TARGETS = [
  "openai",
  "openai-strict",
  "anthropic",
  "anthropic-strict",
  "gemini",
  "mcp",
  "llama.cpp",
  "ollama",
] as const;

export type Target = (typeof TARGETS)[number];

export const isStrict = (target: Target | undefined): boolean => target?.endsWith("-strict") ?? false;

export const TARGET_LABELS: Record<Target, string> = {
  openai: "OpenAI",
  "openai-strict": "OpenAI strict",
  anthropic: "Anthropic native",
  "anthropic-strict": "Anthropic native strict",
  gemini: "Gemini native",
  mcp: "MCP",
  "llama.cpp": "llama.cpp",
  ollama: "Ollama",
};

export const TARGET_NOTES: Record<Target, string> = {
  openai: "Chat Completions, where a schema guides the model but is not enforced.",
  "openai-strict": "OpenAI with strict: true, which enforces a subset of JSON Schema and refuses the rest.",
  anthropic: "Anthropic's own Messages API, not its OpenAI-compatible endpoint.",
  "anthropic-strict": "The Messages API with strict: true, which enforces a subset of JSON Schema.",
  gemini: "The parameters field of Gemini's own REST API, not its OpenAI-compatible endpoint.",
  mcp: "The Model Context Protocol's rules for a tool's inputSchema.",
  "llama.cpp": "llama.cpp's server, which turns a schema into a grammar; builds differ, so it only warns.",
  ollama: "Ollama, which keeps a few keywords and silently drops the rest.",
};
