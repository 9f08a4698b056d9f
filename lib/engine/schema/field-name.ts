import { fromPointer } from "../json/value";

/** A pointer as people write a field: `items[0].sku`. */
export function fieldName(pointer: string): string {
  const steps = fromPointer(pointer).map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`));
  return steps.join("").replace(/^\./, "") || "The arguments";
}
