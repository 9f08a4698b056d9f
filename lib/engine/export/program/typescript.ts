import { ExactNumber, isObject, type Json } from "../../json/value";
import { countLiteral, typescriptLiteral as literal, quote, typescriptKey } from "./literal";
import { camelCase, namespace } from "./names";
import type { Plan } from "./plan";
import { type Model, modelsOf, type Shape } from "./shapes";
import { typescriptLoop } from "./typescript-loop";

/** The language's words, the globals that a module must not hide, and the names in the loop. */
const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function if implements import in instanceof interface let module new null
  package private protected public require return static super switch this throw true try typeof undefined var void
  while with yield console process fetch createInterface isDeepStrictEqual terminal typedLines confirm readCall runTool
  answer checkGuards main OpenAI`;

export function typescriptProgram(plan: Plan): string {
  const claim = namespace(RESERVED);
  const tools = plan.tools.map((tool) => ({
    ...tool,
    fn: claim(camelCase(tool.name, "tool")),
    models: modelsOf(tool.parameters, tool.name, claim),
  }));
  const guarded = tools.filter((tool) => tool.sideEffects).map((tool) => tool.name);
  const rounded = [...new Set(roundedIn([plan.definitions, plan.settings]))];
  const toolType = plan.api === "chat" ? "ChatCompletionFunctionTool" : "Responses.FunctionTool";
  const constants = [
    `const MODEL = ${quote(plan.model)};`,
    plan.system && `const SYSTEM = ${quote(plan.system.text)};`,
    Object.keys(plan.settings).length > 0 &&
      `const SETTINGS: Record<string, unknown> = ${literal(plan.settings, "", " ".repeat(42))};`,
    `const MAX_ROUNDS = ${countLiteral(plan.caps.rounds)};`,
    `const MAX_TOKENS = ${countLiteral(plan.caps.tokens)};`,
    `const MAX_REPEATS = ${countLiteral(plan.caps.repeats)};`,
  ];
  const functions = tools.map(
    ({ fn, models, sample }) => `${models.map(declaration).join("\n\n")}

async function ${fn}(args: ${models.at(-1)?.name}): Promise<unknown> {
  // TODO: check that this user may do this, then do it.
  return ${literal(sample, "  ", "return ")};
}`,
  );
  return `// npm install openai @cfworker/json-schema tsx
// npx tsx agent.ts "Your message"
// ${plan.setup}
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { type Schema, Validator } from "@cfworker/json-schema";
import OpenAI from "openai";

${constants.filter(Boolean).join("\n")}

${rounded.length > 0 ? `// JavaScript cannot hold these numbers, and will round them: ${rounded.join(", ")}.\n` : ""}\
const TOOLS = ${literal(plan.definitions, "", "const TOOLS = ")} as OpenAI.${toolType}[];

${functions.join("\n\n")}

const HANDLERS = new Map<string, (args: never) => Promise<unknown>>([
${tools.map(({ name, fn }) => `  [${quote(name)}, ${fn}],`).join("\n")}
]);
const HAS_SIDE_EFFECTS = new Set<string>(${literal(guarded, "", " ".repeat(42))});

${typescriptLoop(plan)}
`;
}

function roundedIn(value: Json | undefined): string[] {
  if (value instanceof ExactNumber) return [value.text];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(roundedIn) : [];
}

function declaration({ name, fields }: Model): string {
  if (fields.length === 0) return `type ${name} = Record<string, unknown>;`;
  const lines = fields.map(
    ({ key, shape, required }) => `  ${typescriptKey(key)}${required ? "" : "?"}: ${typeOf(shape)};`,
  );
  return `type ${name} = {\n${lines.join("\n")}\n};`;
}

function typeOf(shape: Shape): string {
  switch (shape.kind) {
    case "any":
      return "unknown";
    case "integer":
      return "number";
    case "literal":
      return shape.values.map((value) => literal(value)).join(" | ");
    case "array": {
      const item = typeOf(shape.item);
      return item.includes(" | ") ? `(${item})[]` : `${item}[]`;
    }
    case "map":
      return `Record<string, ${typeOf(shape.value)}>`;
    case "union":
      return [...new Set(shape.options.map(typeOf))].join(" | ");
    case "model":
      return shape.model.name;
    default:
      return shape.kind;
  }
}
