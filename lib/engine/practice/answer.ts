import { tryParseJson } from "../json/parse";
import { asObject, asText, isObject, type Json, type JsonObject, stringifyJson } from "../json/value";
import { clip, plural } from "../words";

export type MadeCall = { id: string; name: string; arguments: string; result: string };

const MAX_FIELDS = 10;

/** Says what each result holds, and invents nothing where it holds nothing. */
export function answerFrom(calls: MadeCall[]): string {
  return calls.map(describeCall).join("\n\n");
}

function describeCall({ name, arguments: text, result }: MadeCall): string {
  const [first] = Object.values(asObject(tryParseJson(text)));
  const subject = `\`${name}\`${first === undefined ? "" : ` for ${clip(brief(first), 60)}`}`;
  const value = tryParseJson(result) ?? result;
  if (/^(null|""|\{\s*\}|\[\s*\])?$/.test(result.trim()))
    return `${subject} returned nothing, so I do not have that answer.`;
  if (!isObject(value)) return `${subject} returned: ${brief(value)}`;
  if (value.error) return `${subject} did not succeed: ${brief(value.message ?? value.error)}`;
  const fields = Object.entries(value).map(
    ([key, field]) => `- **${key.replaceAll("_", " ").trim()}:** ${brief(field ?? null)}`,
  );
  const more = fields.length > MAX_FIELDS ? [`- and ${fields.length - MAX_FIELDS} more`] : [];
  return [`Here is what ${subject} returned:\n`, ...fields.slice(0, MAX_FIELDS), ...more].join("\n");
}

function brief(value: Json): string {
  if (Array.isArray(value))
    return value.length > 5 || value.length === 0
      ? plural(value.length, "item")
      : value.map(brief).join("; ");
  if (!isObject(value)) return clip(typeof value === "string" ? value : stringifyJson(value), 300);
  return clip(
    Object.entries(value)
      .map(([key, field]) => `${key} ${brief(field ?? null)}`)
      .join(", "),
    300,
  );
}

export function answerWithoutTools(offered: JsonObject[], mayCall: boolean): string {
  const opening = "I am the practice model: a set of rules, not an LLM.";
  if (offered.length === 0) return `${opening} Give me a tool and I will call it.`;
  if (!mayCall)
    return `${opening} With \`tool_choice\` set to none I cannot call a tool, so I have nothing to answer from.`;
  const names = offered.slice(0, 5).map((tool) => `\`${asText(tool.name)}\``);
  return `${opening} Your message shares too few words with any tool's name or description. Try asking for what ${names.join(", ")} can do.`;
}
