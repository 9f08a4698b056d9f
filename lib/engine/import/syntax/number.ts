import { numberOf } from "../../json/parse";
import type { ExactNumber } from "../../json/value";

/** A number as Python, JavaScript or YAML spell it, not rounded. Undefined where JSON has no such number. */
export function readNumber(written: string): number | ExactNumber | undefined {
  const [, sign = "", digits = ""] = /^(?:(-)|\+)?(.*?)n?$/s.exec(written.replaceAll("_", "")) ?? [];
  if (/^0(?:x[\da-f]+|o[0-7]+|b[01]+)$/i.test(digits)) return numberOf(sign + BigInt(digits));
  const [, whole, fraction, exponent = ""] = /^(?=\.?\d)(\d*)(?:\.(\d*))?(e[-+]?\d+)?$/i.exec(digits) ?? [];
  if (whole === undefined) return undefined;
  return numberOf(`${sign}${whole.replace(/^0+/, "") || 0}${fraction ? `.${fraction}` : ""}${exponent}`);
}
