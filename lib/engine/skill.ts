import type { CompiledPolicy } from "./compile";
import type { Call, Facts, Explanation, HoldTerms, Judgement } from "./types";

const NO_TERMS = { notes: null, timeoutSeconds: null, useSeconds: null };

/** A rule stays named only where it had a part: it holds, sanitises, or would have acted but for shadow mode. */
function groundsKept(judgement: Judgement): Explanation {
  const passed = (judgement.verdict === "allow" || judgement.verdict === "audit") && !judgement.shadowed;
  return passed ? { ...judgement, rule: null, clauses: [], agentMessage: undefined } : judgement;
}

/** A skill's mode can only make a judgement stricter. */
export function applySkill(
  judgement: Judgement,
  skill: NonNullable<Facts["skill"]>,
  call: Call,
  policy: CompiledPolicy | null,
): Judgement {
  if (skill.mode === "allow") return judgement;
  const subject = `the skill "${call.skillName ?? ""}"`;
  if (skill.mode !== "quarantine") {
    const { shadowed, rule } = judgement;
    return {
      verdict: "deny",
      reasonCode: "skill_blocked",
      reason: `${subject} is blocked`,
      policy: judgement.policy,
      rule: null,
      clauses: [],
      ...(shadowed && { shadowed, rule }),
    };
  }
  if (judgement.verdict === "deny") return judgement;

  const held = judgement.verdict === "pending_approval" ? judgement.hold : null;
  const reason = `${subject} is quarantined${held ? `, and ${judgement.reason}` : ""}`;
  const shown = skill.showArgs.length > 0 ? skill.showArgs : (policy?.showArgs ?? []);
  const hold: HoldTerms = {
    ...(held ?? { ...NO_TERMS, demands: [], escalation: [] }),
    namings: [],
    grantable: false,
    editableArgs: undefined,
    heldBecause: `Held because ${reason}`,
    showArgs: [...new Set([...(held?.showArgs ?? []), ...shown])],
  };
  return {
    ...groundsKept(judgement),
    verdict: "pending_approval",
    reasonCode: "skill_quarantined",
    reason,
    hold,
  };
}
