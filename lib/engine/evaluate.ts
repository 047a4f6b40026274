import { Budget } from "./budget";
import type { CompiledPolicy } from "./compile";
import { explainCap, explainPolicy, type Firing } from "./explain";
import { judge } from "./judge";
import { ArgsReader } from "./path";
import { capsAfter, isOverCap, runRules, type RunLog } from "./run-rules";
import { applySkill } from "./skill";
import type { Call, Facts, Judgement } from "./types";

const NO_FACTS: Facts = {};

function shadow(judgement: Judgement): Judgement {
  const { verdict, policy, rule, clauses } = judgement;
  if (verdict === "allow" || verdict === "audit") return judgement;
  const reason = `[shadow] would ${verdict} — ${judgement.reason}`;
  return { verdict: "audit", reasonCode: "shadow", reason, policy, rule, clauses, shadowed: verdict };
}

/** The error's own message could quote the arguments. */
function failed(policy: CompiledPolicy): Judgement {
  return { verdict: "deny", ...explainPolicy(policy, "broken_rule", "failed while judging this call") };
}

/** What the rules say, before shadow mode and skills. */
export function byRules(
  policy: CompiledPolicy | null,
  call: Call,
  facts: Facts,
  args: ArgsReader,
  log?: RunLog,
): Judgement {
  if (!policy) {
    const reason = "no policy is in force for this key";
    return { verdict: "audit", reasonCode: "no_policy", reason, policy: null, rule: null, clauses: [] };
  }
  try {
    return judge(policy, args, runRules(policy, call, facts, args, log));
  } catch {
    return failed(policy);
  }
}

/** Applies shadow mode and the skill's mode to what the rules say. */
export function withModes(
  ruled: Judgement,
  policy: CompiledPolicy | null,
  call: Call,
  facts: Facts,
): Judgement {
  const judgement = policy?.shadowMode ? shadow(ruled) : ruled;
  return facts.skill ? applySkill(judgement, facts.skill, call, policy) : judgement;
}

/** Judges one call, with no I/O and no clock. It never throws: an error denies. */
export function evaluate(
  policy: CompiledPolicy | null,
  call: Call,
  facts: Facts = NO_FACTS,
  budget = new Budget(call.args),
): Judgement {
  return withModes(byRules(policy, call, facts, new ArgsReader(call.args, budget)), policy, call, facts);
}

export type Spending = Pick<Facts, "spentCents" | "claiming">;

/** `evaluate` for a spend that is not known yet. All the work is done now: the result only compares it with the caps. */
export function evaluateBeforeSpend(
  policy: CompiledPolicy,
  call: Call,
  facts: Pick<Facts, "skill">,
  budget = new Budget(call.args),
): (spending: Spending) => Judgement {
  const args = new ArgsReader(call.args, budget);
  let ruled: Judgement;
  let caps: Firing[] = [];
  let capsOnClaim: Firing[] = [];
  try {
    const run = runRules(policy, call, NO_FACTS, args);
    ruled = judge(policy, args, run);
    caps = run.unmetCaps;
    capsOnClaim = [...caps, ...capsAfter(policy, call, run, args)];
  } catch {
    ruled = failed(policy);
  }
  const underCaps = withModes(ruled, policy, call, facts);
  return (spending) => {
    const passed = (spending.claiming ? capsOnClaim : caps).find((cap) => isOverCap(cap, spending));
    return passed
      ? withModes({ verdict: "deny", ...explainCap(policy, passed) }, policy, call, facts)
      : underCaps;
  };
}
