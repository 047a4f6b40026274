import { evaluate } from "@/lib/engine/evaluate";
import { VERDICTS, type Verdict } from "@/lib/engine/types";
import type { PolicyDocument } from "@/lib/features/policies/document";
import { readCalls } from "./calls";
import { compileEnforced, spendWith } from "./check";
import { fileError } from "./file-error";

export interface RuleCount {
  /** Null for the policy's default verdict. */
  rule: string | null;
  verdict: string;
  calls: number;
  /** How many of those it stopped because it could not read an argument. */
  cannot_tell: number;
}

export interface Replay {
  calls: number;
  verdicts: Record<Verdict, number>;
  /** In the file's order, then the default. */
  rules: RuleCount[];
}

/** Judges each call in turn. A run's spend is the cost of its calls let through; nobody approves a hold. */
export async function replay(
  document: PolicyDocument,
  file: string,
  onProgress: (calls: number, bytesRead: number) => void = () => {},
): Promise<Replay> {
  const policy = compileEnforced(document);
  const count = (rule: string | null, verdict: string): RuleCount => ({
    rule,
    verdict,
    calls: 0,
    cannot_tell: 0,
  });
  const byRule = document.rules.map(({ label, verdict }) => count(label, verdict));
  const byDefault = count(null, document.default_verdict);
  const verdicts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Replay["verdicts"];
  const spend = new Map<string | null, number>();
  let total = 0;

  for await (const { calls, bytesRead } of readCalls(file)) {
    for (const call of calls) {
      const spentCents = spendWith(spend.get(call.agentRunId) ?? 0, call);
      const { verdict, rule, reasonCode } = evaluate(policy, call, { spentCents });
      const ran = verdict !== "deny" && verdict !== "pending_approval";
      if (policy.hasCaps && ran && call.costCents) spend.set(call.agentRunId, spentCents);
      const row = (rule && byRule[rule.id - 1]) ?? byDefault;
      row.calls++;
      if (reasonCode === "cannot_tell") row.cannot_tell++;
      verdicts[verdict]++;
    }
    total += calls.length;
    onProgress(total, bytesRead);
  }
  if (total === 0) throw fileError(file, 1, "the file holds no calls.");
  return { calls: total, verdicts, rules: [...byRule, byDefault] };
}
