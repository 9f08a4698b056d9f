import { isObject, type Json } from "../../json/value";

const WIDTH = 100;

/** A string that both languages read. Characters that would not show are written as escapes. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char.length > 1 ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const typescriptKey = (key: string): string => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : quote(key));

/** 500_000, as both languages allow. */
export const countLiteral = (count: number): string => count.toLocaleString("en-US").replaceAll(",", "_");

type Style = { indent: string; padding: string; key(key: string): string; word(word: string): string };

/** `margin` is the indentation of the line that the value starts on, and `lead` the text before it there. */
type Writer = (value: Json | undefined, margin?: string, lead?: string) => string;

function writer(style: Style): Writer {
  const write: Writer = (value = null, margin = "", lead = "") => {
    if (typeof value === "string") return quote(value);
    if (!Array.isArray(value) && !isObject(value)) return style.word(String(value));
    const inner = margin + style.indent;
    const items = Object.entries(value).flatMap(([key, item]) => {
      const label = Array.isArray(value) ? "" : `${style.key(key)}: `;
      return item === undefined ? [] : label + write(item, inner, label);
    });
    const [open, close, padding] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", style.padding];
    const line = open + padding + items.join(", ") + padding + close;
    if (items.length === 0) return open + close;
    if (margin.length + lead.length + line.length < WIDTH && !line.includes("\n")) return line;
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${margin}${close}`;
  };
  return write;
}

export const typescriptLiteral: Writer = writer({
  indent: "  ",
  padding: " ",
  // Written plainly, this key would set the object's prototype.
  key: (key) => (key === "__proto__" ? `[${quote(key)}]` : typescriptKey(key)),
  word: (word) => word,
});

const PYTHON_WORDS: Record<string, string> = { true: "True", false: "False", null: "None" };

export const pythonLiteral: Writer = writer({
  indent: "    ",
  padding: "",
  key: quote,
  word: (word) => PYTHON_WORDS[word] ?? word,
});
