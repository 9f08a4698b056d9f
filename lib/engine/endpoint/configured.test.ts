import { expect, test } from "vitest";
import { configuredEndpoint } from "./configured";

const env = {
  OPENAI_API_KEY: "openai-key",
  AZURE_OPENAI_API_KEY: "azure-key",
  CALLBOARD_API_KEY: " own-key\n",
};
const baseUrl = "https://llm.example/v1";

test.each([
  [{ provider: "OpenAI" }, { key: "openai-key", api: "responses" }],
  [{ provider: "openai", baseUrl }, { key: "own-key" }],
  [{ provider: "azure", baseUrl }, { key: "azure-key" }],
  [{ provider: "groq" }, { key: "", api: "chat" }],
  [{ provider: "practice" }, { key: "", model: "practice" }],
  [{ baseUrl: ` ${baseUrl}/chat/completions/ ` }, { provider: "custom", baseUrl, key: "own-key" }],
])("%j", (options, expected) => {
  expect(configuredEndpoint(options, env).value).toMatchObject(expected);
});

test.each([
  [{ provider: "nope" }, /no provider "nope"/],
  [{ provider: "azure" }, /needs a base URL/],
  [{ baseUrl: "https://me:secret@llm.example" }, /cannot hold a user name/],
  [{ baseUrl: "file:///models" }, /must start with http/],
])("%j is refused", (options, message) => {
  expect(configuredEndpoint(options, env).error).toMatch(message);
});
