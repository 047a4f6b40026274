import type { CompiledPolicy } from "./compile";
import { explainPolicy } from "./explain";
import { judge } from "./judge";
import { runRules, type Outcomes } from "./run-rules";
import { applySkill } from "./skill";
import type { Call, Facts, Judgement } from "./types";

const NO_FACTS: Facts = {};

function shadow(judgement: Judgement): Judgement {
  const { verdict, policy, rule, clauses } = judgement;
  if (verdict === "allow" || verdict === "audit") return judgement;
  const reason = `[shadow] would ${verdict} — ${judgement.reason}`;
  return { verdict: "audit", reasonCode: "shadow", reason, policy, rule, clauses, shadowed: verdict };
}

function byPolicy(policy: CompiledPolicy | null, call: Call, facts: Facts, outcomes?: Outcomes): Judgement {
  if (!policy) {
    const reason = "no policy is in force for this key";
    return { verdict: "audit", reasonCode: "no_policy", reason, policy: null, rule: null, clauses: [] };
  }
  try {
    return judge(policy, call, runRules(policy, call, facts, outcomes));
  } catch {
    // The error's own message could quote the arguments.
    return { verdict: "deny", ...explainPolicy(policy, "broken_rule", "failed while judging this call") };
  }
}

/** Judges one call, with no I/O and no clock. It never throws: an error denies. */
export function evaluate(
  policy: CompiledPolicy | null,
  call: Call,
  facts: Facts = NO_FACTS,
  outcomes?: Outcomes,
): Judgement {
  const enforced = byPolicy(policy, call, facts, outcomes);
  const judgement = policy?.shadowMode ? shadow(enforced) : enforced;
  return facts.skill ? applySkill(judgement, facts.skill, call, policy) : judgement;
}
