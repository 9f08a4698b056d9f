import { type ParserOptions, parse, parseExpression } from "@babel/parser";
import type { Node, ObjectExpression } from "@babel/types";
import { call, code, codeEntry, sum, variable } from "../code";
import { CUT_OFF, type Entry, type Literal, Unreadable } from "../literal";
import { readNumber } from "./number";
import { type Program, readProgram } from "./program";
import { type Reading, type Source, spanIn } from "./source";

const OPTIONS: ParserOptions = {
  sourceType: "module",
  plugins: ["typescript"],
  allowReturnOutsideFunction: true,
  allowUndeclaredExports: true,
  attachComment: false,
};

export function readJavaScript(source: Source): Reading {
  const program: Program = { values: [], callArguments: [] };
  let isTyped = false;
  const offer = (node: Node | null | undefined, name?: string): void => {
    for (const value of node?.type === "SequenceExpression" ? node.expressions : node ? [node] : []) {
      const read = literal(value, source);
      if (name || read.kind === "array" || read.kind === "object") program.values.push({ name, node: read });
    }
  };
  const visit = (node: Node): void => {
    isTyped ||= node.type.startsWith("TS");
    if (node.type === "VariableDeclarator") offer(node.init, textOf(node.id, source).split(":")[0]?.trim());
    else if (node.type === "AssignmentExpression") offer(node.right, textOf(node.left, source));
    else if (node.type === "ExpressionStatement") offer(node.expression);
    else if (node.type === "ReturnStatement") offer(node.argument);
    else if (node.type === "ExportDefaultDeclaration") offer(node.declaration);
    else if (node.type === "ClassProperty") offer(node.value, textOf(node.key, source));
    else if (node.type === "CallExpression")
      program.callArguments.push(...node.arguments.map((argument) => literal(argument, source)));
    for (const inner of Object.values(node).flat()) if (typeof inner?.type === "string") visit(inner);
  };
  visit(parseEither(source));
  return readProgram(isTyped ? "TypeScript literal" : "JavaScript literal", program);
}

/** A text that starts with a brace is an object, although a program would take it for a block. */
function parseEither(source: Source): Node {
  const faults: { pos: number; reasonCode: string }[] = [];
  const trimmed = source.text.trimEnd().replace(/[,;]$/, "");
  for (const attempt of [
    (): Node => ({ type: "ExpressionStatement", expression: parseExpression(trimmed, OPTIONS) }),
    (): Node => parse(trimmed, OPTIONS).program,
  ]) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof SyntaxError && "pos" in error)) throw error;
      faults.push({ pos: Number(error.pos), reasonCode: String(Reflect.get(error, "reasonCode")) });
    }
  }
  const { pos, reasonCode } = faults.reduce((a, b) => (b.pos > a.pos ? b : a));
  if (pos >= trimmed.length) throw new Unreadable(spanIn(source, pos, pos), CUT_OFF);
  const message = /^Unterminated(String|Template)/.test(reasonCode)
    ? "This string has no closing quote."
    : "This is not valid JavaScript or TypeScript.";
  throw new Unreadable(spanIn(source, pos, pos + 1), message);
}

const textOf = (node: Node, source: Source): string => source.text.slice(node.start ?? 0, node.end ?? 0);

function literal(node: Node, source: Source): Literal {
  const span = spanIn(source, node.start ?? 0, node.end ?? 0);
  const read = (inner: Node): Literal => literal(inner, source);
  switch (node.type) {
    case "ObjectExpression":
      return { kind: "object", entries: node.properties.map((field) => entryOf(field, source)), ...span };
    case "ArrayExpression": {
      const items = node.elements.map((item) => {
        if (!item) throw new Unreadable(span, "This list has two commas with no item between them.");
        return read(item);
      });
      return { kind: "array", items, ...span };
    }
    case "StringLiteral":
    case "BooleanLiteral":
      return { kind: "scalar", value: node.value, ...span };
    case "NullLiteral":
      return { kind: "scalar", value: null, ...span };
    case "NumericLiteral":
    case "BigIntLiteral":
    case "UnaryExpression": {
      const value = readNumber(textOf(node, source));
      return value === undefined ? code(span, "This expression") : { kind: "scalar", value, ...span };
    }
    case "TemplateLiteral": {
      const [inner] = node.expressions.map(read);
      if (inner) return inner.kind === "code" ? inner : code(span, "This template");
      return { kind: "scalar", value: node.quasis[0]?.value.cooked ?? "", ...span };
    }
    case "BinaryExpression":
      return node.operator === "+"
        ? sum(span, read(node.left), read(node.right))
        : code(span, "This expression");
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
    case "TSNonNullExpression":
      return read(node.expression);
    case "SpreadElement": {
      const inner = read(node.argument);
      return code(span, inner.kind === "code" ? inner.what : "This spread");
    }
    case "Identifier":
    case "MemberExpression": {
      const name = textOf(node, source);
      // Google's SDK spells a schema's type as Type.STRING.
      const type = /^(?:Schema)?Type\.(OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN|NULL)$/.exec(name)?.[1];
      if (type) return { kind: "scalar", value: type, ...span };
      return /^[\p{L}\w$.]+$/u.test(name) ? variable(span, name) : code(span, "This lookup");
    }
    case "CallExpression":
    case "NewExpression":
      return call(span, textOf(node.callee, source));
    default:
      return code(span, "This expression");
  }
}

function entryOf(field: ObjectExpression["properties"][number], source: Source): Entry {
  if (field.type !== "ObjectProperty") return codeEntry(literal(field, source));
  const key = literal(field.key, source);
  const name = field.key.type === "Identifier" && !field.computed ? field.key.name : undefined;
  if (name === undefined && key.kind !== "scalar")
    return codeEntry(key.kind === "code" ? key : code(key, "This key"));
  return {
    key: name ?? String(key.kind === "scalar" && key.value),
    keySpan: key,
    node: literal(field.value, source),
  };
}
