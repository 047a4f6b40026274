import Big from "big.js";
import { compile, type CompiledPolicy } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import type { Verdict } from "@/lib/engine/types";
import { sourceOf, type PolicyDocument } from "@/lib/features/policies/document";
import type { GateCall } from "@/lib/gate/call";
import type { PolicyFile } from "./read";

export interface TestResult {
  name: string;
  line: number;
  passed: boolean;
  expected: { verdict: Verdict; rule?: string | null };
  actual: { verdict: Verdict; rule: string | null; reason: string };
}

/** Shadow mode would answer `audit` to everything, so a file is tried as it will run once enforced. */
export function compileEnforced(document: PolicyDocument): CompiledPolicy {
  return compile(sourceOf({ ...document, shadow_mode: false }));
}

/** Added as decimals, so that 0.1 and 0.2 stay within a cap of 0.3, as they do at the gate. */
export function spendWith(spentCents: number, { costCents }: GateCall): number {
  return costCents ? new Big(spentCents).plus(costCents).toNumber() : spentCents;
}

export function checkExpectations({ document, tests }: PolicyFile): TestResult[] {
  const policy = compileEnforced(document);
  return tests.map(({ name, line, call, spentCents, verdict, rule }) => {
    const judged = evaluate(policy, call, { spentCents: spendWith(spentCents, call) });
    const actual = { verdict: judged.verdict, rule: judged.rule?.label ?? null, reason: judged.reason };
    const passed = actual.verdict === verdict && (rule === undefined || actual.rule === rule);
    return { name, line, passed, expected: { verdict, rule }, actual };
  });
}
