import type { SyntaxNode, Tree } from "@lezer/common";
import { parser } from "@lezer/python";
import { messageOf } from "../../outcome";
import { call, code, codeEntry, sum, variable } from "../code";
import { CUT_OFF, type Entry, type Literal, type Span, Unreadable } from "../literal";
import { readNumber } from "./number";
import { type Program, readProgram } from "./program";
import { pythonString } from "./python-string";
import { fromPieces, type Reading, type Source, spanIn } from "./source";

const strictParser = parser.configure({ strict: true });
const PUNCTUATION = ["(", ")", "[", "]", "{", "}", ",", "Comment"];

export function readPython(written: Source): Reading {
  // Lines copied from inside a function are indented, so they get a block to be in.
  const opening = /^[ \t]/.test(/^[ \t]*[^\s#]/m.exec(written.text)?.[0] ?? "") ? "if 1:\n" : "";
  const source = fromPieces(written, [
    { text: opening, from: 0 },
    { text: `${written.text}\n`, from: 0 },
  ]);
  const program: Program = { values: [], callArguments: [] };
  const literal = literalReader(source);
  const textOf = (node: SyntaxNode): string => source.text.slice(node.from, node.to);
  parse(source).iterate({
    enter: (reference) => {
      const { name } = reference;
      if (name === "ArgList") {
        const { keywords, values } = argumentsOf(reference.node, literal, source);
        program.callArguments.push(keywords, ...values);
      } else if (name === "AssignStatement" || name === "ExpressionStatement" || name === "ReturnStatement") {
        const parts = partsOf(reference.node).filter((part) => part.name !== "return");
        const assignment = parts.findLastIndex((part) => part.name === "AssignOp");
        if (name === "AssignStatement" && assignment < 0) return;
        const target = assignment > 0 && parts[0] ? textOf(parts[0]) : undefined;
        for (const part of parts.slice(assignment + 1)) {
          const node = literal(part);
          if (target || node.kind === "array" || node.kind === "object")
            program.values.push({ name: target, node });
        }
      }
    },
  });
  return readProgram("Python literal", program);
}

function parse(source: Source): Tree {
  try {
    return strictParser.parse(source.text);
  } catch (error) {
    const at = /^No parse at (\d+)/.exec(messageOf(error))?.[1];
    if (at === undefined) throw error;
    const offset = Math.min(Number(at), source.text.trimEnd().length);
    const isCut = offset === source.text.trimEnd().length;
    const message = isCut ? CUT_OFF : "This is not valid Python.";
    throw new Unreadable(spanIn(source, offset, isCut ? offset : offset + 1), message);
  }
}

/** A node's children, less brackets, commas and comments. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node.firstChild; part; part = part.nextSibling) {
    if (!PUNCTUATION.includes(part.name)) parts.push(part);
  }
  return parts;
}

/** The keyword arguments as one object, and each argument that is a dictionary. */
function argumentsOf(
  list: SyntaxNode,
  literal: (node: SyntaxNode) => Literal,
  source: Source,
): { keywords: Literal; values: Literal[] } {
  const parts = partsOf(list);
  const entries = parts.flatMap((part, index): Entry[] => {
    const [name, value] = [parts[index - 1], parts[index + 1]];
    if (part.name === "**" && value) return [codeEntry(literal(value))];
    if (part.name !== "AssignOp" || !name || !value) return [];
    const key = source.text.slice(name.from, name.to);
    return [{ key, keySpan: spanIn(source, name.from, name.to), node: literal(value) }];
  });
  return {
    keywords: { kind: "object", entries, ...spanIn(source, list.from, list.to) },
    values: parts.filter((part) => part.name === "DictionaryExpression").map(literal),
  };
}

function literalReader(source: Source): (node: SyntaxNode) => Literal {
  const textOf = (node: SyntaxNode | undefined): string => source.text.slice(node?.from ?? 0, node?.to ?? 0);
  const isBare = /^\s*[[{]/.test(source.text);

  const literal = (node: SyntaxNode): Literal => {
    const span = spanIn(source, node.from, node.to);
    const parts = partsOf(node);
    const [first, second, third] = parts;
    switch (node.name) {
      case "DictionaryExpression":
        return { kind: "object", entries: entriesOf(parts), ...span };
      case "ArrayExpression":
      case "TupleExpression":
        return {
          kind: "array",
          items: parts.flatMap((part, at) => (part.name === "*" ? [] : spread(item(part), parts[at - 1]))),
          ...span,
        };
      case "ParenthesizedExpression":
        return first && !second ? literal(first) : code(span, "This expression");
      case "ContinuedString":
        return parts.map(literal).reduce((left, right) => sum(span, left, right));
      case "String":
      case "FormatString":
        return string(node, span);
      case "Number":
      case "UnaryExpression": {
        const value = readNumber(second ? textOf(first) + textOf(second) : textOf(node));
        return value === undefined ? code(span, "This expression") : { kind: "scalar", value, ...span };
      }
      case "Boolean":
      case "None":
        return { kind: "scalar", value: node.name === "None" ? null : textOf(node) === "True", ...span };
      case "BinaryExpression":
        return first && third && textOf(second) === "+"
          ? sum(span, literal(first), literal(third))
          : code(span, "This expression");
      case "VariableName":
      case "MemberExpression":
        if (/^(?:true|false|null)$/.test(textOf(node)))
          throw new Unreadable(span, "Python has True, False and None, not true, false and null.");
        return /^[\p{L}\w.]+$/u.test(textOf(node)) ? variable(span, textOf(node)) : code(span, "This lookup");
      case "CallExpression":
        return call(span, textOf(first));
      case "SetExpression":
        return code(span, "This set, which JSON would need as a list,");
      default:
        return code(span, "This expression");
    }
  };

  const spread = (value: Literal, before: SyntaxNode | undefined): Literal[] =>
    before?.name === "*" && value.kind === "array" ? value.items : [value];

  const item = (node: SyntaxNode): Literal => {
    // Python would silently join ["a" "b"], which in a text that may be JSON is a missing comma.
    const next = isBare && node.name === "ContinuedString" && partsOf(node)[1];
    if (next) throw new Unreadable(spanIn(source, next.from, next.to), "Expected a comma before this.");
    return literal(node);
  };

  const string = (node: SyntaxNode, span: Span): Literal => {
    const field = node.getChild("FormatReplacement");
    if (field) {
      const inner = partsOf(field).map(literal)[0];
      return inner?.kind === "code" ? inner : code(span, "This f-string");
    }
    const value = pythonString(textOf(node));
    if (value === undefined)
      throw new Unreadable(
        span,
        "This string has an escape that cannot be read. Write the character itself.",
      );
    return { kind: "scalar", value, ...span };
  };

  const entriesOf = (parts: SyntaxNode[]): Entry[] =>
    parts.flatMap((part, index): Entry[] => {
      const [before, after] = [parts[index - 1], parts[index + 1]];
      if (part.name === "**" && after) {
        const inner = literal(after);
        return inner.kind === "object" ? inner.entries : [codeEntry(inner)];
      }
      if (part.name !== ":" || !before || !after) return [];
      const key = literal(before);
      return key.kind === "scalar"
        ? [{ key: String(key.value), keySpan: key, node: literal(after) }]
        : [codeEntry(key.kind === "code" ? key : code(key, "This key"))];
    });

  return literal;
}
