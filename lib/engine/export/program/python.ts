import { countLiteral, pythonLiteral as literal, quote } from "./literal";
import { namespace, snakeCase } from "./names";
import type { Plan } from "./plan";
import { pythonLoop } from "./python-loop";
import { PYTHON_KEYWORDS, pydanticModels } from "./python-models";
import { modelsOf } from "./shapes";

/** The language's words, and the built-ins, imports and functions that the program uses. */
const RESERVED = `${PYTHON_KEYWORDS} any bool dict float int isinstance len list print set str sum tuple zip json os sys
  BaseModel ConfigDict NamedTuple OpenAI OpenAIError ValidationError ValueError
  confirm read_call run_tool answer check_guards main`;

export function pythonProgram(plan: Plan): string {
  const claim = namespace(RESERVED);
  const tools = plan.tools.map((tool) => {
    const models = modelsOf(tool.parameters, tool.name, claim);
    const fn = claim(snakeCase(tool.name, "tool"));
    return { ...tool, fn, type: models.at(-1)?.name, classes: pydanticModels(models) };
  });
  const guarded = tools.filter((tool) => tool.sideEffects).map((tool) => tool.name);
  const classes = tools.flatMap((tool) => tool.classes).join("\n");
  const used = (name: string, mark: string): string[] => (classes.includes(name + mark) ? [name] : []);
  const constants = [
    `MODEL = ${quote(plan.model)}`,
    plan.system && `SYSTEM = ${quote(plan.system.text)}`,
    Object.keys(plan.settings).length > 0 && `SETTINGS = ${literal(plan.settings, "", "SETTINGS = ")}`,
    `MAX_ROUNDS = ${countLiteral(plan.caps.rounds)}`,
    `MAX_TOKENS = ${countLiteral(plan.caps.tokens)}`,
    `MAX_REPEATS = ${countLiteral(plan.caps.repeats)}`,
  ];
  const functions = tools.flatMap(({ fn, type, classes: own, sample }) => [
    ...own,
    `def ${fn}(args: ${type}) -> Any:
    # TODO: check that this user may do this, then do it.
    return ${literal(sample, "    ", "return ")}`,
  ]);
  return `# pip install openai pydantic
# python agent.py "Your message"
# ${plan.setup}
import json
${plan.server || plan.headers.length > 0 ? "import os\n" : ""}\
import sys
from typing import ${[...used("Annotated", "["), "Any", ...used("Literal", "["), "NamedTuple"].join(", ")}

from openai import OpenAI, OpenAIError
from pydantic import ${["BaseModel", "ConfigDict", ...used("Field", "("), "ValidationError"].join(", ")}

${constants.filter(Boolean).join("\n")}

TOOLS: list[Any] = ${literal(plan.definitions, "", "TOOLS: list[Any] = ")}


class Arguments(BaseModel):
    # Strict, so that "3" does not pass for a number.
    model_config = ConfigDict(strict=True, regex_engine="python-re")


${functions.join("\n\n\n")}


HANDLERS: dict[str, Any] = {
${tools.map(({ name, type, fn }) => `    ${quote(name)}: (${type}, ${fn}),`).join("\n")}
}
HAS_SIDE_EFFECTS: list[str] = ${literal(guarded, "", " ".repeat(30))}


${pythonLoop(plan)}
`;
}
