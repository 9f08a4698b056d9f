import { isAlias, isMap, isScalar, isSeq, type ParsedNode, parseAllDocuments, type Scalar } from "yaml";
import {
  type Entry,
  entriesOf,
  foundIn,
  type Literal,
  leafAt,
  MAX_TEXT_DEPTH,
  type Span,
  TOO_DEEP,
  Unreadable,
} from "../literal";
import { readNumber } from "./number";
import { type Reading, type Source, spanIn } from "./source";

/** How many values aliases may add to those that are written out. */
const MAX_REPEATED = 200_000;

export function readYaml(source: Source): Reading {
  // The core schema, whatever the text asks for: there `no` and 2027-01-02 are strings.
  const documents = parseAllDocuments(source.text, {
    schema: "core",
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
  });
  const literal = literalReader(source);
  const nodes = documents.flatMap(({ errors: [error], warnings, contents }) => {
    const fault = error ?? warnings.find((warning) => warning.code === "TAG_RESOLVE_FAILED");
    if (!fault) return isMap(contents) || isSeq(contents) ? [literal(contents, 0)] : [];
    const message =
      fault.code === "RESOURCE_EXHAUSTION"
        ? TOO_DEEP
        : // What follows a colon in the library's messages is a piece of the text, which may be a key.
          `This is not valid YAML. ${fault.message.split(/: /)[0]?.replace(/\.?$/, ".")}`;
    throw new Unreadable(spanIn(source, ...fault.pos), message);
  });
  return { syntax: "YAML", documents: nodes.map(foundIn), notes: [] };
}

function literalReader(source: Source): (node: ParsedNode, depth: number) => Literal {
  const anchors = new Map<string, { node: Literal; size: number }>();
  let count = 0;
  let repeated = 0;

  const literal = (node: ParsedNode, depth: number): Literal => {
    const span = spanIn(source, node.range[0], node.range[1]);
    if (depth > MAX_TEXT_DEPTH) throw new Unreadable(span, TOO_DEEP);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw new Unreadable(span, "This alias has no anchor before it, or stands inside its own.");
      count += anchor.size;
      repeated += anchor.size;
      if (repeated > MAX_REPEATED)
        throw new Unreadable(span, "The aliases here repeat too much to write out.");
      return anchor.node;
    }
    const before = count;
    count += isScalar(node) ? 1 + Math.floor(span.length / 100) : 1;
    const read: Literal = isScalar(node)
      ? scalar(node, span)
      : isSeq(node)
        ? { kind: "array", items: node.items.map((item) => literal(item, depth + 1)), ...span }
        : {
            kind: "object",
            entries: merged(node.items.map((pair) => entry(pair.key, pair.value, depth))),
            ...span,
          };
    if (node.anchor) anchors.set(node.anchor, { node: read, size: count - before });
    return read;
  };

  const entry = (keyNode: ParsedNode, value: ParsedNode | null, depth: number): Entry => {
    const key = literal(keyNode, depth + 1);
    if (key.kind !== "scalar")
      throw new Unreadable(key, "A key must be text. Put a {{placeholder}} in quotes.");
    const name = isScalar(keyNode) ? keyNode.source : String(key.value);
    return { key: name, keySpan: key, node: value ? literal(value, depth + 1) : leafAt(key) };
  };

  return literal;
}

function scalar({ value, source, type }: Scalar.Parsed, span: Span): Literal {
  // YAML would take both for part of the text, and so misread the file without a word.
  if (type === "PLAIN" && /^[\u00a0\u2007\u202f]|:\u00a0/.test(source))
    throw new Unreadable(span, "There is a non-breaking space here, which YAML does not take for a space.");
  if (type === "PLAIN" && /^(?:“[^“”]*”|‘[^‘]*’)$/.test(source))
    throw new Unreadable(span, "These are curly quotes, as a word processor types them. Use straight ones.");
  const read = typeof value === "number" ? readNumber(source) : (value as string | boolean | null);
  if (read === undefined) throw new Unreadable(span, "JSON has no such number.");
  return { kind: "scalar", value: read, ...span };
}

/** `<<` brings in the keys of other mappings, except those that are already there. */
function merged(entries: Entry[]): Entry[] {
  const taken = new Set(entries.map((entry) => entry.key));
  return entries.flatMap((entry) => {
    const mappings = entry.node.kind === "array" ? entry.node.items : [entry.node];
    if (entry.key !== "<<" || mappings.some((node) => node.kind !== "object")) return [entry];
    return mappings.flatMap(entriesOf).filter(({ key }) => !taken.has(key) && taken.add(key));
  });
}
