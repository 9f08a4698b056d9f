import { describeSummary, explain, type TestResult } from "./test-report";

/** XML 1.0 has no way to write most control characters or a lone surrogate, so those are replaced. */
const escaped = (text: string): string =>
  text
    .replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** One test case for each test, whatever the number of trials. */
export function junitReport(boardName: string, results: TestResult[]): string {
  const suite = escaped(boardName);
  const count = (status: TestResult["status"]): number =>
    results.filter((result) => result.status === status).length;
  const totals = `tests="${results.length}" failures="${count("failed")}" errors="${count("inconclusive")}"`;
  const cases = results.map((result) => {
    const seconds = result.trials.reduce((sum, { latencyMs }) => sum + latencyMs, 0) / 1000;
    const summary = escaped(describeSummary(result.summary));
    const tag = result.status === "failed" ? "failure" : "error";
    const body =
      result.status === "passed"
        ? `<system-out>${summary}</system-out>`
        : `<${tag} message="${summary}">${escaped(explain(result).join("\n"))}</${tag}>`;
    return `    <testcase classname="${suite}" name="${escaped(result.name)}" time="${seconds}">
      ${body}
    </testcase>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite name="${suite}" ${totals}>
${cases.join("\n")}
  </testsuite>
</testsuites>
`;
}
