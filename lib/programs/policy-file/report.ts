import type { JsonObject } from "@/lib/base/json/value";
import type { PolicyChange } from "@/lib/features/policies/changes";
import type { TestResult } from "./check";
import { briefPolicy, briefRule } from "./export";
import type { Replay } from "./replay";
import { writeYaml } from "./yaml";

const number = (count: number): string => count.toLocaleString("en-US");
export const counted = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function outcome({ verdict, rule }: TestResult["expected"]): string {
  if (rule === undefined) return verdict;
  return `${verdict} ${rule === null ? "by default" : `from ${JSON.stringify(rule)}`}`;
}

export function reportTests(file: string, results: TestResult[]): string {
  const failed = results.filter(({ passed }) => !passed);
  const failures = failed.map(
    ({ name, line, expected, actual }) =>
      `${file}:${line}: failed: ${name}\n  expected ${outcome(expected)}\n  got      ${outcome(actual)}\n  because  ${actual.reason}\n`,
  );
  const summary = `${counted(results.length - failed.length, "test")} passed, ${number(failed.length)} failed.`;
  return [...failures, results.length > 0 ? summary : "The policy is valid. It has no tests."].join("\n");
}

export function reportReplay({ calls, verdicts, rules }: Replay): string {
  const width = Math.max("Calls".length, number(calls).length);
  const row = (count: string, unread: string, verdict: string, rule: string): string =>
    [count.padStart(width), unread.padStart(11), verdict.padEnd(16), rule].join("  ");
  const totals = Object.entries(verdicts)
    .filter(([, count]) => count > 0)
    .map(([verdict, count]) => `${number(count)} ${verdict}`);
  return [
    row("Calls", "Cannot tell", "Verdict", "Rule"),
    ...rules.map((count) =>
      row(number(count.calls), number(count.cannot_tell), count.verdict, count.rule ?? "(default verdict)"),
    ),
    "",
    `${counted(calls, "call")}: ${totals.join(", ")}.`,
  ].join("\n");
}

export function reportChange({ subject, kind, name, before, after }: PolicyChange): string {
  const brief = subject === "rule" ? briefRule : briefPolicy;
  const side = (sign: string, fields: JsonObject | null): string[] =>
    fields === null
      ? []
      : writeYaml(kind === "changed" ? fields : brief(fields))
          .trimEnd()
          .split("\n")
          .map((line) => `  ${sign} ${line}`);
  return [`${kind} ${subject} ${JSON.stringify(name)}`, ...side("-", before), ...side("+", after)].join("\n");
}
