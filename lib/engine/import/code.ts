import { clip } from "../words";
import { isCredentialName } from "./credentials";
import { childrenOf, type Entry, type Literal, type Span, spanOf } from "./literal";

export type Code = Extract<Literal, { kind: "code" }>;

export const code = (span: Span, what: string): Code => ({ kind: "code", what, ...spanOf(span) });
export const variable = (span: Span, name: string): Code => ({
  ...code(span, `The variable ${clip(name, 60)}`),
  variable: name,
});
/** Only a plain dotted name is quoted: anything longer could hold a key. */
export const call = (span: Span, callee: string): Code =>
  code(span, /^[\w$.]{1,60}$/.test(callee) ? `The call to ${callee}()` : "This call");

/** A spread, or a field whose key is computed. */
export const codeEntry = (node: Literal): Entry => ({ key: "…", keySpan: node, node });

/** Whatever in a value would have to be run. A key that lost its quotes looks like a variable, so it goes unnamed. */
export function codeIn(node: Literal): Code[] {
  if (node.isPlain) return [];
  if (node.kind === "code") return [node];
  if (node.kind !== "object") return childrenOf(node).flatMap(codeIn);
  return node.entries.flatMap((entry) =>
    codeIn(entry.node).map((found) =>
      isCredentialName(entry.key) ? { ...found, what: `The code in ${clip(entry.key, 60)}` } : found,
    ),
  );
}

/** `left + right`, which needs no running when both are strings. */
export function sum(span: Span, left: Literal, right: Literal): Literal {
  const [a, b] = [left, right].map((side) => side.kind === "scalar" && side.value);
  if (typeof a === "string" && typeof b === "string") return { kind: "scalar", value: a + b, ...span };
  return [left, right].find((side) => side.kind === "code") ?? code(span, "This sum");
}
