import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BOARD_RULES } from "./board-rules";
import { UNREADABLE } from "./lint-tool";
import { levelOn } from "./rule";
import { TARGETS } from "./targets";
import { TOOL_RULES } from "./tool-rules";

const page = readFileSync(new URL("../../../docs/schema-rules.md", import.meta.url), "utf8");
const rows = page
  .slice(page.indexOf("## Rules"), page.indexOf("## History"))
  .split("\n")
  .filter((line) => line.startsWith("| `"))
  .map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );

function targetsWith(rule, ...levels) {
  const targets = TARGETS.filter((target) => levels.includes(levelOn(target, rule)));
  const others = TARGETS.filter((target) => !targets.includes(target));
  if (others.length === 0) return "all";
  return others.length <= 2 ? `all but ${others.join(", ")}` : targets.join(", ");
}

test("docs/schema-rules.md lists each rule with its targets", () => {
  const listed = rows.map(([id, , errors, warnings]) => [id, errors, warnings]);
  const rules = [UNREADABLE, ...TOOL_RULES, ...BOARD_RULES].map((rule) => [
    `\`${rule.id}\``,
    targetsWith(rule, "error"),
    targetsWith(rule, "advice") ? "advice" : targetsWith(rule, "warning", "doubtful"),
  ]);
  expect(listed.sort()).toEqual(rules.sort());
});

test("each rule links to a source", () => {
  const defined = page.match(/^\[[^\]]+\](?=: https:)/gm);
  for (const [id, , , , source] of rows) {
    const links = source.match(/\[[^\]]+\]/g) ?? ["no source"];
    expect(
      links.filter((link) => !defined.includes(link)),
      id,
    ).toEqual([]);
  }
});
