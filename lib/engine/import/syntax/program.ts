import { codeIn } from "../code";
import { type Entry, entriesOf, foundIn, type Literal, spanOf, toJson } from "../literal";
import { TOOL_FIELDS } from "../shapes/tool-list";
import type { Reading } from "./source";

/** What a Python or JavaScript text offers: values that stand alone or are assigned, and calls' arguments. */
export type Program = { values: { name?: string; node: Literal }[]; callArguments: Literal[] };

/** Options of an SDK that never reach the request's body. */
const CLIENT_OPTIONS = ["timeout", "extra_query"];

export function readProgram(syntax: string, { values, callArguments }: Program): Reading {
  const notes: string[] = [];
  const has = (node: Literal, ...keys: string[]): boolean =>
    entriesOf(node).some(({ key }) => keys.includes(key));
  const calls = callArguments.filter(
    (node) => has(node, "messages", "contents", "input") && has(node, "model"),
  );
  // Later calls in a script go on from replies that are not in its text.
  const call = callArguments.find((node) => has(node, "tools", "functions")) ?? calls[0];
  const request = call && requestOf(call, values, notes);
  const passed = new Set(request && entriesOf(request).map((entry) => entry.node));
  const documents = [
    ...values.filter(({ node }) => !passed.has(node)),
    ...(request ? [{ node: request }] : []),
  ];
  return { syntax, notes, documents: documents.map((value) => ({ ...value, ...foundIn(value.node) })) };
}

/** The arguments of a call to an SDK as a request. Here, and only here, a name may stand for a literal. */
function requestOf(call: Literal, values: Program["values"], notes: string[]): Literal {
  const resolve = (entry: Entry): Entry => {
    const name = entry.node.kind === "code" && entry.node.variable;
    const assigned = values.findLast((value) => value.name === name && value.node.offset < call.offset);
    return assigned && assigned.node.kind !== "code" ? { ...entry, node: assigned.node } : entry;
  };
  // Checks the depth before anything recurses.
  toJson(call);
  const entries = entriesOf(call)
    .map(resolve)
    .flatMap((entry) =>
      entry.key === "extra_body" && entry.node.kind === "object" ? entry.node.entries : [entry],
    )
    .filter(({ key, node }) => {
      const [code] = codeIn({ kind: "object", entries: [{ key, keySpan: node, node }], ...spanOf(node) });
      if (!code || TOOL_FIELDS.includes(key)) return !CLIENT_OPTIONS.includes(key);
      notes.push(`Left out of the request: ${key}. ${code.what} has no value until it is run.`);
      return false;
    });
  return { kind: "object", entries, ...spanOf(call) };
}
