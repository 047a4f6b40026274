// Hostile patterns. Eight times the text should take about eight times as long.
import type { JsonObject } from "@/lib/base/json/value";
import { SANITIZE_PRESETS } from "@/lib/base/masking/sanitize-presets";
import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";

const ROUNDS = 2;

const regex = (value: string): JsonObject => ({
  verdict: "deny",
  args_match: { clauses: [{ path: "$.text", op: "regex", value }] },
});
const sanitize = (pattern: string): JsonObject => ({
  verdict: "sanitize",
  sanitize: { patterns: [pattern] },
});

const CASES: [name: string, rule: JsonObject][] = [
  ["regex (a+)+$", regex("(a+)+$")],
  ["regex (a|aa)*\\d", regex("(a|aa)*\\d")],
  ["sanitize (a+)+!", sanitize("(a+)+!")],
  ["sanitize a*b|a", sanitize("a*b|a")],
  ["sanitize, all presets", { verdict: "sanitize", sanitize: { presets: [...SANITIZE_PRESETS] } }],
];

function time(definition: JsonObject, size: number): { ms: number; verdict: string } {
  const policy = compile({
    id: 1,
    name: "Bench",
    default_verdict: "audit",
    show_args: [],
    rules: [{ id: 1, definition }],
  });
  const args = { text: `${"a".repeat(size - 1)}!` };
  let [ms, verdict] = [Infinity, ""];
  for (let round = 0; round < ROUNDS; round++) {
    // Processor time, which other work on the machine disturbs less than the clock.
    const start = process.cpuUsage();
    ({ verdict } = evaluate(policy, { toolName: "bench", skillName: null, stage: "mcp", args }));
    const { user, system } = process.cpuUsage(start);
    ms = Math.min(ms, (user + system) / 1000);
  }
  return { ms, verdict };
}

export async function measure(): Promise<void> {
  for (const [name, rule] of CASES) {
    const [small, large] = [time(rule, 2 ** 17), time(rule, 2 ** 20)];
    const times = `128 KiB ${small.ms.toFixed(1)} ms, 1 MiB ${large.ms.toFixed(1)} ms`;
    console.log(`${name.padEnd(24)}${times}, ratio ${(large.ms / small.ms).toFixed(1)} (${large.verdict})`);
  }
}
