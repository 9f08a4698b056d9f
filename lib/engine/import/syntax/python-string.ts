const ESCAPES: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** The value of one Python string token, or undefined for `\N{…}`, which would take Unicode's table of names. */
export function pythonString(token: string): string | undefined {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|"|')/.exec(token) ?? [];
  const written = token.slice(opening.length, -quote.length);
  const text = /f/i.test(prefix) ? written.replace(/([{}])\1/g, "$1") : written;
  if (/r/i.test(prefix)) return text;
  let readable = true;
  const value = text.replace(
    /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))/gs,
    (match, octal?: string, hex?: string, char = "") => {
      const point = octal ? Number.parseInt(octal, 8) : hex ? Number.parseInt(hex.slice(1), 16) : undefined;
      if (char === "N" || (point ?? 0) > 0x10ffff) readable = false;
      else if (point !== undefined) return String.fromCodePoint(point);
      // Python keeps the backslash of an escape that it does not know, as in "\d".
      return ESCAPES[char] ?? match;
    },
  );
  return readable ? value : undefined;
}
