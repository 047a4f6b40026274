import { demandsCover } from "@/lib/engine/demands-cover";
import type { RuleDefinition, RuleVerdict } from "@/lib/engine/rule-schema";
import { excludes, implies } from "./clauses";
import { contains, overlap } from "./patterns";
import type { GapKind } from "./schema";
import type { Step } from "./steps";

/** Calls that `guard` stopped before a change, and that `decider` treats more leniently after it. */
export interface Gap {
  kind: GapKind;
  guard: Step;
  decider: Step;
  /** False where it depends on how two rules' conditions overlap. */
  certain: boolean;
}

export class TooMuchWork extends Error {}

/** Counts work, and throws `TooMuchWork` once there has been too much. */
export type Spend = (work: number) => void;

export function budget(limit: number): Spend {
  let left = limit;
  return (work) => {
    left -= work;
    if (left < 0) throw new TooMuchWork();
  };
}

const STRICTNESS: Record<RuleVerdict, number> = {
  allow: 0,
  audit: 0,
  sanitize: 1,
  pending_approval: 2,
  cap_cost: 3,
  deny: 3,
};

const isCap = ({ rule }: Step): boolean => rule.verdict === "cap_cost";
const isHold = ({ rule }: Step): boolean => rule.verdict === "pending_approval";

function asStrict(rule: RuleDefinition, guard: RuleDefinition): boolean {
  if (rule.verdict === "cap_cost") return (rule.cap_cost_cents ?? 0) <= (guard.cap_cost_cents ?? -1);
  if (rule.verdict !== guard.verdict) return STRICTNESS[rule.verdict] >= STRICTNESS[guard.verdict];
  if (rule.verdict === "pending_approval")
    return demandsCover([rule], [guard]) && (guard.allow_grants || !rule.allow_grants);
  const redacted = new Set(
    [rule.sanitize?.presets, rule.sanitize?.patterns.map((text) => `/${text}`)].flat(),
  );
  const { presets = [], patterns = [] } = guard.sanitize ?? {};
  return [...presets, ...patterns.map((text) => `/${text}`)].every((item) => redacted.has(item));
}

/** Whether `wide` matches every call that `step` matches, among those that `also` reaches by name and stage. */
function covers(wide: Step, step: Step, also = step): boolean {
  const { stage } = wide.rule;
  return (
    (contains(wide.tool, step.tool) || contains(wide.tool, also.tool)) &&
    (contains(wide.skill, step.skill) || contains(wide.skill, also.skill)) &&
    (stage === "" || stage === step.rule.stage || stage === also.rule.stage) &&
    wide.conditions.every((outer) => step.conditions.some((inner) => implies(inner, outer)))
  );
}

/** Whether a call that `step` surely matches can also fire `guard`. */
function mayMeet(step: Step, guard: Step): boolean {
  const [one, other] = [step.rule.stage, guard.rule.stage];
  return (
    (one === "" || other === "" || one === other) &&
    overlap(step.tool, guard.tool) &&
    overlap(step.skill, guard.skill) &&
    !step.conditions.some((sure) => guard.conditions.some((condition) => excludes(sure, condition)))
  );
}

function kindOf(guard: Step, stillHeld: boolean): GapKind {
  if (isCap(guard)) return "cap";
  if (guard.rule.verdict === "sanitize") return "redaction";
  if (!stillHeld) return "unreviewed";
  return isHold(guard) ? "review" : "held";
}

const sizeOf = ({ conditions }: Step): number =>
  conditions.reduce((size, { values }) => size + values.size, 1);

/**
 * Follows the calls that each stopping step fired on down the new list, until a step that is as strict is sure
 * to fire on them. It may report a gap that no call falls into, but misses none.
 */
export function findGaps(before: Step[], after: Step[], spend: Spend): Gap[] {
  const firstPlaces = new Map(before.map(({ reach }, place) => [reach, place] as const).reverse());
  const formerPlaces = after.map(({ reach }) => firstPlaces.get(reach) ?? Infinity);
  const reaches = new Set(after.map(({ reach }) => reach));
  const caps = after.filter(isCap);
  const weigh = (one: Step, other: Step): true => {
    spend(sizeOf(one) * other.conditions.length + sizeOf(other) * one.conditions.length + 20);
    return true;
  };

  function gapsOf(guard: Step, guardPlace: number): Gap[] {
    // A cap is met again when an approval is claimed, wherever it stands. So a hold above it takes nothing
    // from it, and no rule above it makes its removal harmless.
    const capLost =
      isCap(guard) &&
      !caps.some((cap) => weigh(cap, guard) && asStrict(cap.rule, guard.rule) && covers(cap, guard));
    const decidedAbove = (step: Step, steps: Step[], place: number): boolean =>
      steps
        .slice(0, place)
        .some((above) => weigh(above, step) && !isCap(above) && covers(above, step, guard));

    const stillThere = !capLost && reaches.has(guard.reach);
    const gaps: Gap[] = [];
    let stillHeld = false;
    let certain = true;
    spend(after.length / 4);
    for (const [place, step] of after.entries()) {
      // What was above a step that is still there takes no call from it, which spares most of the work.
      const wasAbove = (formerPlaces[place] ?? Infinity) < guardPlace;
      if (wasAbove && stillThere && !isCap(step) && step.reach !== guard.reach) continue;
      weigh(step, guard);
      const strict = asStrict(step.rule, guard.rule);
      const fires = covers(step, guard);
      if (strict && fires) break;
      if (isCap(step) || !mayMeet(step, guard)) continue;
      const conditional = step.conditions.length > 0;
      if (strict || (isCap(guard) && !capLost && isHold(step))) {
        certain &&= !conditional;
        continue;
      }
      stillHeld ||= fires && isHold(step);
      if (capLost || !(decidedAbove(step, before, guardPlace) || decidedAbove(step, after, place))) {
        const kind = kindOf(guard, stillHeld || isHold(step));
        const unsure = conditional && guard.conditions.length > 0 && !fires;
        gaps.push({ kind, guard, decider: step, certain: certain && !unsure });
      }
      if (fires && !conditional) break;
    }
    return gaps;
  }

  return before.flatMap((guard, place) => (STRICTNESS[guard.rule.verdict] > 0 ? gapsOf(guard, place) : []));
}
