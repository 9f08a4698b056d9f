import { expect, test } from "vitest";
import { maskCredentials } from "./credentials";
import { imported } from "./testing/imported";

const user = { role: "user", content: "Hi" };
const answers = (id: string) => ({ role: "tool", tool_call_id: id, content: `for ${id}` });

test.each([[[user]], [[answers("a")]]])("are dropped, and look-alikes are not", async (messages) => {
  const schema = { properties: { password: { type: "string" } } };
  const kept = { prompt_cache_key: "k", response_format: { json_schema: { schema } } };
  const result = await imported({
    messages,
    ...kept,
    api_key: "SECRET",
    extra_headers: { "X-Team": "SECRET" },
    api_base: "https://me:SECRET@x.example/v1?a=1&api-key=SECRET",
    tools: [
      {
        type: "mcp",
        server_url: "https://x.example/?token=SECRET",
        authorization: "SECRET",
        headers: { a: "SECRET" },
      },
      { type: "function", function: { name: "f", parameters: schema } },
    ],
  });
  expect(JSON.stringify(result)).not.toContain("SECRET");
  expect(result.notes.join()).toMatch(/discarded from api_key, extra_headers/);
  expect(JSON.parse(result.board.settings.extra)).toEqual({
    ...kept,
    api_base: "https://x.example/v1?a=1",
  });
  expect(result.board.tools[0]?.source).toContain("password");
});

test.each([
  `curl https://me:SECRET@x.example?key=SECRET -u me:SECRET -H "Authorization: Bearer SECRET" -H 'x-api-key: SECRET'`,
  '{"api_key":"SECRET","password":{"type":"string"}}',
  'OpenAI(api_key="SECRET")',
])("are masked in %j, and columns hold", (line) => {
  expect(maskCredentials(line)).not.toContain("SECRET");
  expect(maskCredentials(line)).toHaveLength(line.length);
});
