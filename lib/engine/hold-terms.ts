import type { CompiledPolicy } from "./compile";
import { isExclusive, type Demand, type Naming } from "./demand-schema";
import { inFiringOrder } from "./group-schema";
import { allowedByAll } from "./editable-paths";
import type { RuleDefinition } from "./rule-schema";
import type { HoldTerms } from "./types";

function shortest(clocks: (number | null)[]): number | null {
  const set = clocks.filter((seconds) => seconds !== null);
  return set.length > 0 ? Math.min(...set) : null;
}

export function hasDemands(rule: Demand): boolean {
  return rule.approvals_required > 1 || isExclusive(rule) || rule.forbid_self_review;
}

function namingOf({ reviewers, reviewer_groups, escalation }: Naming): Naming {
  return { reviewers, ...(reviewer_groups && { reviewer_groups }), ...(escalation && { escalation }) };
}

function demandOf(rule: Demand): Demand {
  const { approvals_required, forbid_self_review } = rule;
  return { approvals_required, ...namingOf(rule), forbid_self_review };
}

/** Joins the terms of every hold that fired. `byDefault`: the policy's default verdict is one of them. */
export function holdTerms(
  policy: CompiledPolicy,
  holds: RuleDefinition[],
  byDefault: boolean,
  reason: string,
): Omit<HoldTerms, "grantable"> {
  const shown = holds.flatMap((hold) => (hold.show_args.length > 0 ? hold.show_args : policy.showArgs));
  const editableArgs = byDefault ? [] : allowedByAll(holds.map((hold) => hold.editable_args ?? []));
  return {
    editableArgs: editableArgs.length > 0 ? editableArgs : undefined,
    heldBecause: `Held because ${reason}`,
    notes: [...new Set(holds.flatMap((hold) => hold.notes ?? []))].join("\n\n") || null,
    showArgs: [...new Set(byDefault ? [...shown, ...policy.showArgs] : shown)],
    timeoutSeconds: shortest(holds.map((hold) => hold.timeout_seconds)),
    useSeconds: shortest(holds.map((hold) => hold.use_seconds)),
    demands: holds.filter(hasDemands).map(demandOf),
    namings:
      !byDefault && holds.every((hold) => isExclusive(hold) || hold.escalation) ? holds.map(namingOf) : [],
    escalation: inFiringOrder(holds.flatMap((hold) => hold.escalation ?? [])),
  };
}
