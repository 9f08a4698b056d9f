import { levelOn, type Rule } from "./rule";
import { ANTHROPIC_STRICT_RULES } from "./rules/anthropic-strict";
import { CONSISTENCY_RULES } from "./rules/consistency";
import { DESCRIPTION_RULE, ENVELOPE_RULES } from "./rules/envelope";
import { GEMINI_RULES } from "./rules/gemini";
import { LOCAL_SERVER_RULES } from "./rules/local-servers";
import { MCP_HEADER_RULE } from "./rules/mcp";
import { OPENAI_KEYWORD_RULES, OPENAI_REFERENCE_RULE, OPENAI_STRICT_RULES } from "./rules/openai-strict";
import { PATTERN_RULES } from "./rules/patterns";
import { ROOT_RULES } from "./rules/root";
import { STRICT_RULES } from "./rules/strict";
import { STRUCTURE_RULES } from "./rules/structure";
import { VALIDITY_RULES } from "./rules/validity";
import { TARGETS } from "./targets";

/** The rules about one tool, in the order in which their repairs are made: slips first, closing objects last. */
export const TOOL_RULES: Rule[] = [
  ...ENVELOPE_RULES,
  OPENAI_REFERENCE_RULE,
  ...VALIDITY_RULES,
  ...ROOT_RULES,
  ...OPENAI_KEYWORD_RULES,
  ...ANTHROPIC_STRICT_RULES,
  ...GEMINI_RULES,
  ...LOCAL_SERVER_RULES,
  ...PATTERN_RULES,
  ...STRUCTURE_RULES,
  ...CONSISTENCY_RULES,
  ...STRICT_RULES,
  ...OPENAI_STRICT_RULES,
  MCP_HEADER_RULE,
  DESCRIPTION_RULE,
];

export const RULES_BY_TARGET = new Map(
  TARGETS.map((target) => [
    target,
    TOOL_RULES.flatMap((rule, index) => (levelOn(target, rule) ? { rule, index } : [])),
  ]),
);
