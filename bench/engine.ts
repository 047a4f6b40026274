// The engine alone: 1,000 rules, on the public tool calls or on a JSONL file named in BENCH_CALLS.
import { readFileSync } from "node:fs";
import { parseJson } from "@/lib/base/json/parse";
import type { JsonObject } from "@/lib/base/json/value";
import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import type { Call } from "@/lib/engine/types";
import { hasPublicData, publicData } from "../e2e/support/public-data";
import { percentile } from "./statistics";

const TESTS = [
  { op: "eq", value: "prod" },
  { op: "in", value: ["a", "b", "c"] },
  { op: "contains", value: "DROP" },
  { op: "regex", value: "^(rm|del)\\b" },
  { op: "gt", value: 1e6 },
];

/** Rules aim at the calls' own tools and arguments: 70% by name, 29% by a glob, and 1% at every tool. */
function ruleFor({ toolName, args }: Call, n: number): JsonObject {
  const glob = n % 100 === 0 ? "*" : n % 10 < 3 ? `${toolName.slice(0, -2)}*` : toolName;
  const [name = "none", value] = Object.entries(args ?? {})[0] ?? [];
  const test = TESTS[typeof value === "number" ? 4 : (n + Math.floor(n / 100)) % 4];
  const clauses = [{ path: `$[${JSON.stringify(name)}]`, ...test }];
  return {
    tool_name_glob: glob,
    verdict: n % 2 ? "pending_approval" : "deny",
    args_match: { clauses },
  } as JsonObject;
}

export async function measure(): Promise<void> {
  const file = process.env.BENCH_CALLS ?? (hasPublicData && publicData("toolcalls.jsonl"));
  if (!file) return console.log("Skipped: set BENCH_CALLS to a JSONL file of {tool_name, arguments}.");
  const calls = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line): Call => {
      const call = parseJson(line) as { tool_name: string; arguments: JsonObject };
      return { toolName: call.tool_name, args: call.arguments, skillName: null, stage: "mcp" };
    });
  const rules = Array.from({ length: 1000 }, (_, n) => ({
    id: n + 1,
    definition: ruleFor(calls[n % calls.length] as Call, n),
  }));
  const policy = compile({ id: 1, name: "Bench", default_verdict: "audit", show_args: [], rules });
  if (policy.rules.some((rule) => rule.broken)) throw new Error("A rule did not compile");

  const pass = (): number[] =>
    calls.map((call) => {
      const started = performance.now();
      evaluate(policy, call);
      return (performance.now() - started) * 1000;
    });
  const [first = [], ...later] = Array.from({ length: 21 }, pass);
  const met = percentile(
    calls.map(({ toolName }) => policy.rulesFor(toolName).length),
    50,
  );
  console.log(`${calls.length} calls; the median one's name matches ${met} rules`);
  for (const [name, times] of [
    ["first pass", first],
    ["next 20", later.flat()],
  ] as const)
    console.log(
      `${name}: median ${percentile(times, 50).toFixed(1)} µs, p99 ${percentile(times, 99).toFixed(1)} µs`,
    );
}
