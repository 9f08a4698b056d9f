import { type Board, newBoard, newTool } from "../../board/format";

export const AWKWARD_TEXT =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
  'a "quote", \'\'\' """ `tick` ${boom()} {boom} */ # \\ \\N{x}\n\r\u2028\u202e\u0000 é 😀';

const NAMES = [
  "get-user",
  "get_user",
  "getUser",
  "class",
  "main",
  "json",
  "2fa.verify",
  "__proto__",
  "天气",
  AWKWARD_TEXT,
];
const KEYS = [
  "from",
  "str",
  "list",
  "model_config",
  "schema",
  "_id",
  "user-id",
  "user_id",
  "__proto__",
  "None",
  "",
  AWKWARD_TEXT,
];

/** Every kind of type, with constraints that one language or the other is fussy about. */
const TREE = {
  type: "object",
  properties: {
    root: { $ref: "#/$defs/node" },
    count: { type: "integer", minimum: 1, maximum: 10, default: 5 },
    half: { type: "integer", minimum: 0.5 },
    code: { type: "string", pattern: "^(?!X)[A-Z]{2}" },
    letters: { type: "string", pattern: "^\\p{L}+$" },
    unit: { enum: ["c", "f", 3, null] },
    either: {
      anyOf: [
        { type: "string", minLength: 2 },
        { type: "array", items: { type: ["number", "null"] } },
      ],
    },
    scores: { type: "object", additionalProperties: { type: "number" } },
    both: {
      allOf: [{ $ref: "#/$defs/node" }, { properties: { weight: { type: "number" } }, required: ["weight"] }],
    },
    endless: { $ref: "#/$defs/endless" },
  },
  required: ["root"],
  additionalProperties: false,
  $defs: {
    node: {
      type: "object",
      properties: { name: { type: "string" }, children: { type: "array", items: { $ref: "#/$defs/node" } } },
      required: ["name"],
    },
    endless: { anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/$defs/endless" } }] },
  },
};

export const AWKWARD_ARGUMENTS = Object.fromEntries(KEYS.map((key) => [key, "x"]));

/** Each named tool's sample result is its own name, which shows that a call reached the right function. */
export const awkwardBoard: Board = newBoard({
  name: AWKWARD_TEXT,
  system: AWKWARD_TEXT,
  settings: { stream: true, temperature: 0, extra: JSON.stringify({ metadata: { note: AWKWARD_TEXT } }) },
  tools: [
    ...NAMES.map((name) =>
      newTool(
        {
          name,
          description: AWKWARD_TEXT,
          parameters: {
            type: "object",
            properties: Object.fromEntries(
              KEYS.map((key) => [key, { type: "string", description: AWKWARD_TEXT }]),
            ),
            required: KEYS,
          },
        },
        { fixtures: [{ when: "", result: name }] },
      ),
    ),
    newTool(
      { name: "tree", parameters: TREE },
      { fixtures: [{ when: "", result: '{"id": 12345678901234567890}' }] },
    ),
    newTool({ type: "function", function: { name: "nothing" }, cache_control: { type: "ephemeral" } }),
  ],
});
