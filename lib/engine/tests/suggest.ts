import type { Board, Tool } from "../board/format";
import { tryParseJson } from "../json/parse";
import {
  asArray,
  asNumber,
  asObject,
  asText,
  type Json,
  type JsonObject,
  stringifyJson,
} from "../json/value";
import { splitWords } from "../practice/vocabulary";
import { concrete, sampleValue } from "../schema/sample";
import { definitionsOf } from "../tools/definition";
import { type Expectation, newTest, type Test } from "./format";

/** Each of the first tools gets a test of its arguments. More would make one click an expensive run. */
const MAX_SUBJECTS = 8;
/** A model that retries a hopeless call more often than this is stuck. */
const FEW_ROUNDS: Expectation = { kind: "max_rounds", rounds: 4 };
const VALID: Expectation = { kind: "valid" };

/** A tool, and arguments to ask for. */
type Subject = { tool: Tool; name: string; schema: JsonObject; args: JsonObject };

/** The usual ways for a tool loop to go wrong, as tests of the board's own tools. */
export function suggestTests(board: Board): Test[] {
  const subjects = board.tools
    .filter((tool) => tool.enabled)
    .flatMap(subjectOf)
    .slice(0, MAX_SUBJECTS);
  const harmless = subjects.filter(({ tool }) => !tool.sideEffects);
  const main = harmless.find(({ args }) => Object.keys(args).length > 0) ?? harmless[0] ?? subjects[0];
  if (!main) return [];
  const second = [...harmless, ...subjects].find(({ name }) => name !== main.name) ?? varied(main);
  const { name } = main;
  let ghost = `${name.slice(0, 50)}_v2`;
  while (board.tools.some(({ source }) => source.includes(ghost))) ghost += "_";

  const suggest = (title: string, asked: Subject[], more: Partial<Test>): Test =>
    newTest(
      title,
      [
        asked
          .map(request)
          .join(" Then ")
          .replace(/^./, (letter) => letter.toUpperCase()),
      ],
      {
        fixtures: [{ when: "", result: '{"ok": true}' }],
        approvals: asked.flatMap(({ tool, name }) =>
          tool.sideEffects ? [{ tool: name, when: "", allow: true }] : [],
        ),
        ...more,
      },
    );
  return [
    ...subjects.map((subject) =>
      suggest(`Arguments of ${subject.name}`, [subject], { expectations: [called(subject), VALID] }),
    ),
    suggest("Ambiguous input", [], {
      messages: [`Please ${wordsOf(name)} for the one from last time. I forget the details.`],
      expectations: [VALID, FEW_ROUNDS],
    }),
    suggest("A failing tool", [main], {
      faults: [{ tool: name, fault: "error" }],
      expectations: [{ kind: "result", tool: name, contains: "tool_failed" }, FEW_ROUNDS],
    }),
    suggest("An empty result", [main], {
      faults: [{ tool: name, fault: "empty" }],
      expectations: [{ kind: "called", tool: name }, FEW_ROUNDS],
    }),
    ...(second
      ? [suggest("Several calls", [main, second], { expectations: [called(main), called(second), VALID] })]
      : []),
    suggest("An unknown tool", [main], {
      script: [{ calls: [{ name: ghost, arguments: stringifyJson(main.args) }] }],
      expectations: [{ kind: "result", contains: "unknown_tool" }, FEW_ROUNDS],
    }),
    suggest("A run to the cap", [main], {
      toolChoice: { mode: "required" },
      keepForcing: true,
      caps: { rounds: 3, repeats: 4 },
      expectations: [{ kind: "stopped", stop: "round_cap" }],
    }),
  ];
}

/** A fixture's arguments are real ones, so they replace the made-up ones. */
function subjectOf(tool: Tool): Subject[] {
  return definitionsOf([tool.source]).map(({ name, fn }) => {
    const schema = asObject(fn.parameters);
    const real = tool.fixtures.map(({ when }) => tryParseJson(when)).find((when) => when !== undefined);
    return { tool, name, schema, args: { ...asObject(sampleValue(schema, schema)), ...asObject(real) } };
  });
}

const wordsOf = (name: string): string => splitWords(name).join(" ") || name;

function request({ name, args }: Subject): string {
  const values = Object.entries(args).map(([key, value]) => `${key} ${stringifyJson(value)}`);
  return `please ${wordsOf(name)}${values.length > 0 ? ` with ${values.join(", ")}` : ""}.`;
}

/** Lists and objects are left out: a model may fairly fill those in further. */
function called({ name, args }: Subject): Expectation {
  const plain = Object.entries(args).filter(([, value]) => typeof value !== "object");
  return {
    kind: "called",
    tool: name,
    ...(plain.length > 0 && { arguments: stringifyJson(Object.fromEntries(plain)) }),
  };
}

/** The same tool with one argument changed, where its schema clearly allows another value. */
function varied(subject: Subject): Subject | undefined {
  const { schema, args } = subject;
  const properties = asObject(concrete(schema, schema).properties);
  for (const [key, value] of Object.entries(args)) {
    const other = another(value, concrete(properties[key], schema));
    if (other !== undefined) return { ...subject, args: { ...args, [key]: other } };
  }
}

function another(value: Json | undefined, schema: JsonObject): Json | undefined {
  if (schema.enum || schema.const !== undefined)
    return asArray(schema.enum).find((option) => option !== value);
  if (typeof value === "number") {
    const next = value + (asNumber(schema.multipleOf) ?? 1);
    return next < (asNumber(schema.maximum ?? schema.exclusiveMaximum) ?? Infinity) ? next : undefined;
  }
  if (typeof value !== "string" || schema.format) return undefined;
  if (/(\\d|\[0-9\])[\d{},+*]*\$?$/.test(asText(schema.pattern)) || (!schema.pattern && /\d$/.test(value)))
    return value.replace(/\d$/, (digit) => String((Number(digit) + 1) % 10));
  return schema.pattern || schema.maxLength ? undefined : `another ${value}`;
}
