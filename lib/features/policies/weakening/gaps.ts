import { demandsCover } from "@/lib/engine/demands-cover";
import { editsNoMore } from "@/lib/engine/editable-paths";
import { isCeiling, isOccasional } from "@/lib/engine/reach";
import type { RuleDefinition, RuleVerdict } from "@/lib/engine/rule-schema";
import { isAlways } from "./conditions";
import type { GapKind } from "./schema";
import type { StepComparer } from "./step-comparer";
import { piecesOf, type Step } from "./steps";

/** Calls that `guard` stopped before a change, and that `decider` treats more leniently after it. */
export interface Gap {
  kind: GapKind;
  guard: Step;
  decider: Step;
  /** False where it depends on how two rules' conditions overlap. */
  certain: boolean;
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
const isConditional = ({ condition, rule }: Step): boolean => !isAlways(condition) || isOccasional(rule);
/** Whether it can fire without being sure, and so leave the call to later steps too. */
const mayDoubt = ({ condition, rule }: Step): boolean => !isAlways(condition) || rule.limit !== undefined;

function asStrict(rule: RuleDefinition, guard: RuleDefinition): boolean {
  if (rule.verdict === "cap_cost") return (rule.cap_cost_cents ?? 0) <= (guard.cap_cost_cents ?? -1);
  if (rule.verdict !== guard.verdict) return STRICTNESS[rule.verdict] >= STRICTNESS[guard.verdict];
  if (rule.verdict === "pending_approval")
    return (
      demandsCover([rule], [guard]) &&
      (guard.allow_grants || !rule.allow_grants) &&
      editsNoMore(rule.editable_args, guard.editable_args)
    );
  const redacted = new Set(
    [rule.sanitize?.presets, rule.sanitize?.patterns.map((text) => `/${text}`)].flat(),
  );
  const { presets = [], patterns = [] } = guard.sanitize ?? {};
  return [...presets, ...patterns.map((text) => `/${text}`)].every((item) => redacted.has(item));
}

function kindOf(guard: Step, stillHeld: boolean): GapKind {
  if (isCap(guard)) return "cap";
  if (guard.rule.verdict === "sanitize") return "redaction";
  if (!stillHeld) return "unreviewed";
  return isHold(guard) ? "review" : "held";
}

/**
 * Follows the calls that each stopping step fired on down the new list, until a step that is as strict is sure
 * to fire on them. It may report a gap that no call falls into, but misses none.
 */
export function findGaps(before: Step[], after: Step[], comparer: StepComparer): Gap[] {
  const { spend } = comparer;
  const firstPlaces = new Map(before.map(({ reach }, place) => [reach, place] as const).reverse());
  const formerPlaces = after.map(({ reach }) => firstPlaces.get(reach) ?? Infinity);
  const reaches = new Set(after.map(({ reach }) => reach));
  const ceilings = after.filter(({ rule }) => isCeiling(rule));

  /** Whether one of the steps `above` takes each call that `step` could take from `guard`. */
  function isDecided(step: Step, guard: Step, above: Step[]): boolean {
    if (above.some((other) => !isCap(other) && comparer.covers(other, step, guard))) return true;
    const pieces = above.length > 0 ? piecesOf(step, spend) : [];
    return (
      pieces.length > 0 &&
      pieces.every((piece) => !comparer.mayMeet(piece, guard) || isDecided(piece, guard, above))
    );
  }

  function follow(guard: Step, guardPlace: number): Gap[] {
    // A cap or a denying limit is met again when an approval is claimed, wherever it stands. So a hold above it
    // takes nothing from it, and no rule above it makes its removal harmless.
    const isMetAgain = isCeiling(guard.rule);
    const isLost =
      isMetAgain &&
      !ceilings.some((other) => comparer.covers(other, guard) && asStrict(other.rule, guard.rule));
    const stillThere = !isLost && reaches.has(guard.reach);
    const gaps: Gap[] = [];
    let stillHeld = false;
    let certain = true;
    spend(after.length / 4);
    for (const [place, step] of after.entries()) {
      // What was above a step that is still there takes no call from it, which spares most of the work.
      const wasAbove = (formerPlaces[place] ?? Infinity) < guardPlace;
      if (wasAbove && stillThere && !isCap(step) && step.reach !== guard.reach) continue;
      const strict = asStrict(step.rule, guard.rule);
      const fires = comparer.covers(step, guard);
      if (strict && fires) break;
      if (isCap(step) || !comparer.mayMeet(step, guard)) continue;
      const conditional = isConditional(step);
      if (strict || (isMetAgain && !isLost && isHold(step))) {
        certain &&= !conditional;
        continue;
      }
      stillHeld ||= fires && isHold(step);
      spend((guardPlace + place) / 4);
      if (isLost || !isDecided(step, guard, before.slice(0, guardPlace).concat(after.slice(0, place)))) {
        const kind = kindOf(guard, stillHeld || isHold(step));
        const unsure = conditional && isConditional(guard) && !fires;
        gaps.push({ kind, guard, decider: step, certain: certain && !unsure });
      }
      if (fires && !mayDoubt(step)) break;
    }
    return gaps;
  }

  /** What no one step covers, several may: a list of tools, or an `any`, can be split among rules. */
  function gapsOf(guard: Step, place: number): Gap[] {
    const gaps = follow(guard, place);
    const pieces = gaps.length > 0 ? piecesOf(guard, spend) : [];
    if (pieces.length === 0) return gaps;
    if (guard.tool.globs.length > 1) return pieces.flatMap((piece) => gapsOf(piece, place));
    return pieces.some((piece) => gapsOf(piece, place).length > 0) ? gaps : [];
  }

  return before.flatMap((guard, place) => (STRICTNESS[guard.rule.verdict] > 0 ? gapsOf(guard, place) : []));
}
