import { asObject, asText, isObject, type JsonObject } from "../../json/value";
import { renameKeyword, setKeyword } from "../repairs/objects";
import { everywhere, type Levels, type Problem, type Repair, type Rule, show } from "../rule";
import type { Subject } from "../subject";
import { nearest } from "./spelling";

/** `others` are the characters that a name may hold beside letters and digits. */
function nameRule(id: string, levels: Levels, others: string, longest: number, start = /^/): Rule {
  const forbidden = new RegExp(`[^a-zA-Z0-9${others}]`, "gu");
  const check = ({ fn }: Subject): Problem[] => {
    const name = asText(fn.name);
    const cleaned = name.replace(forbidden, "_");
    const valid = (start.test(cleaned) ? cleaned : `_${cleaned}`).slice(0, longest);
    if (valid === name) return [];
    const message =
      cleaned !== name
        ? `A tool's name may hold only letters, digits and ${[...others].join(" ")}, not ${show(name.match(forbidden)?.[0])}.`
        : start.test(name)
          ? `The name has ${name.length} characters, and the limit is ${longest}.`
          : "A tool's name must start with a letter or an underscore.";
    const repair = { ...setKeyword("name", valid), changesMeaning: "Calls will come under the new name." };
    return [{ path: [], at: ["name"], message, repair: /[a-z\d]/i.test(valid) ? repair : undefined }];
  };
  return { id, levels, check };
}

const FIELDS = ["description", "parameters", "strict"];
const SCHEMA_FIELDS = ["input_schema", "inputSchema", "parametersJsonSchema", "schema", "params"];
const ROOT_KEYWORDS = ["required", "properties", "additionalProperties"];

function misplacedField(key: string, fn: JsonObject): Pick<Problem, "message" | "repair"> | undefined {
  if (ROOT_KEYWORDS.includes(key)) {
    const repair: Repair = {
      title: `Move "${key}" into "parameters"`,
      changesMeaning: `"${key}" now takes effect.`,
      apply(object) {
        object.parameters = { ...asObject(object.parameters), [key]: object[key] };
        delete object[key];
      },
    };
    const hasRoom = isObject(fn.parameters ?? {}) && asObject(fn.parameters)[key] === undefined;
    return {
      message: `"${key}" belongs inside "parameters". Here it is ignored.`,
      repair: hasRoom ? repair : undefined,
    };
  }
  if (key === "name" || FIELDS.includes(key)) return undefined;
  const meant = SCHEMA_FIELDS.includes(key) ? "parameters" : nearest(key, FIELDS);
  if (!meant || Object.hasOwn(fn, meant)) return undefined;
  return {
    message: `${show(key)} is no field of a function, so it is ignored. Did you mean "${meant}"?`,
    repair: { ...renameKeyword(key, meant), changesMeaning: `"${meant}" now takes effect.` },
  };
}

const FIELD_TYPES = [
  ["description", "a string", (value: unknown) => typeof value === "string"],
  ["parameters", "a schema object", isObject],
  ["strict", "true or false", (value: unknown) => typeof value === "boolean"],
] as const;

export const ENVELOPE_RULES: Rule[] = [
  {
    id: "duplicate-key",
    levels: everywhere("warning"),
    check: ({ duplicateKeys = [] }) =>
      duplicateKeys.map((path) => ({
        path: path.slice(0, -1),
        at: path.slice(-1),
        onKey: true,
        message: `${show(path.at(-1))} is written twice in this object. Only this last one is sent.`,
        repair: {
          title: "Keep only the last of the repeated keys",
          apply: () => {},
          dropsShadowedKeys: true,
        },
      })),
  },
  {
    id: "tool-type",
    levels: { openai: "error", "llama.cpp": "doubtful" },
    check: ({ toolType = "function" }) =>
      toolType === "function"
        ? []
        : [
            {
              path: [],
              message: `The "type" beside a "function" must be "function", not ${show(toolType)}.`,
            },
          ],
  },
  {
    id: "misplaced-field",
    levels: everywhere("warning"),
    check: ({ fn }) =>
      Object.keys(fn).flatMap((key) => {
        const problem = misplacedField(key, fn);
        return problem ? [{ path: [], at: [key], onKey: true, ...problem }] : [];
      }),
  },
  {
    id: "field-type",
    levels: { ...everywhere("error"), "llama.cpp": "doubtful" },
    check: ({ fn }) =>
      FIELD_TYPES.filter(([field, , fits]) => (fn[field] ?? null) !== null && !fits(fn[field])).map(
        ([field, expected]) => ({
          path: [],
          at: [field],
          message: `"${field}" must be ${expected}, not ${show(fn[field])}.`,
          levels: field === "strict" ? { gemini: null, mcp: null, "llama.cpp": null, ollama: null } : {},
        }),
      ),
  },
  nameRule("openai-name", { openai: "error" }, "_-", 64),
  nameRule("anthropic-name", { anthropic: "error" }, "_-", 128),
  nameRule("gemini-name", { gemini: "error" }, "_.:-", 128, /^[a-zA-Z_]/),
  nameRule("mcp-name", { mcp: "doubtful" }, "_.-", 128),
];

const words = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\b(?:an?|the|tool|function)\b/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

export const DESCRIPTION_RULE: Rule = {
  id: "weak-description",
  levels: everywhere("advice"),
  check({ fn }) {
    const description = asText(fn.description).trim();
    if (description && words(description) !== words(asText(fn.name).replaceAll("_", " "))) return [];
    const fault = description ? "The description only repeats the name." : "The tool has no description.";
    const message = `${fault} A model chooses by it, so say what the tool does and when to use it.`;
    return [{ path: [], at: [fn.description === undefined ? "name" : "description"], message }];
  },
};
