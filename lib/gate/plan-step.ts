import type { Grant } from "@/lib/db/client";
import { demandsCover } from "@/lib/engine/demands-cover";
import type { HoldTerms } from "@/lib/engine/types";
import { demandsOf, reviewOf, votesMeet } from "@/lib/features/approvals/demands";
import { isEdited, refusalOfEdited, type Refusal } from "@/lib/features/approvals/edits";
import { isSameCall } from "@/lib/features/approvals/match-keys";
import { isClaimable, isPending, type Approval } from "@/lib/features/approvals/record";
import type { JudgedCall } from "./judged-call";
import type { RelatedApprovals } from "./related-approvals";

export type Step = { previousApprovalId: string | null } & (
  | { action: "pass"; approval?: undefined }
  /** `overruled`: the approval that the call would otherwise have claimed. */
  | { action: "deny"; approval?: undefined; overruled?: Approval }
  /** `wait`: still held, under an approval that exists. `refuse`: a reviewer has rejected it. */
  | { action: "claim" | "wait" | "refuse"; approval: Approval }
  /** The approval has edits, and neither they nor the call as it was sent may run. */
  | { action: "withhold"; approval: Approval; refusal: Refusal }
  | { action: "grant"; grant: Grant; approval?: undefined }
  | { action: "hold"; terms: HoldTerms; approval?: undefined }
);

export interface PlanContext {
  related: RelatedApprovals;
  /** The approvals that the retry header names, less those that other calls of the request have taken. */
  named: Approval[];
  /** The calls of the request that are still to be planned. */
  later: JudgedCall[];
  claimRepeats: boolean;
  now: Date;
  cooldownSeconds: number;
  ownerEmail: string | null;
}

/** The approvals that a call asks to run on: those that it names, and one that it would claim as a repeat. */
function approvalsAskedFor({ identity, matchKeys }: JudgedCall, context: PlanContext): Approval[] {
  const named = context.named.filter((approval) => isSameCall(approval, identity));
  const repeats = context.claimRepeats && matchKeys ? context.related.matching(matchKeys.repeat) : [];
  return [...named, ...repeats.filter((approval) => isClaimable(approval, context.now))];
}

export function editedApprovalsOf(judged: JudgedCall, context: PlanContext): Approval[] {
  return approvalsAskedFor(judged, context).filter(isEdited);
}

function withhold(approval: Approval, why: string): Step {
  const reason = `a reviewer approved this call only with edits, ${why}`;
  return {
    action: "withhold",
    approval,
    refusal: { reasonCode: "approval_edited", reason },
    previousApprovalId: approval.claimedAt ? approval.id : null,
  };
}

/** What becomes of one call, given the policy's verdict and the related approvals. It reads and writes nothing. */
export function planStep(judged: JudgedCall, context: PlanContext): Step {
  const { judgement, identity, matchKeys, edited } = judged;
  const { related, now } = context;
  if (judgement.verdict === "deny" && !edited) {
    const overruled = approvalsAskedFor(judged, context).find((approval) => isClaimable(approval, now));
    return { action: "deny", overruled, previousApprovalId: null };
  }
  if (!matchKeys) return { action: "pass", previousApprovalId: null };

  const terms = judgement.verdict === "pending_approval" ? judgement.hold : null;
  const demands = terms?.demands ?? [];
  const hasVotes = (approval: Approval): boolean =>
    !terms ||
    votesMeet(
      reviewOf(approval, [approval.ownerEmail, context.ownerEmail], terms),
      approval.votes,
      related.roster,
    );

  const withEdits = editedApprovalsOf(judged, context);
  if (edited) {
    const approval = withEdits.find(({ id }) => id === edited.approvalId);
    if (!approval)
      throw new Error("A call was judged with the edits of an approval that it does not ask for");
    if (!edited.change) return withhold(approval, "which can no longer be applied");
    const refusal = refusalOfEdited(judgement, hasVotes(approval));
    return refusal
      ? { action: "withhold", approval, refusal, previousApprovalId: null }
      : { action: "claim", approval, previousApprovalId: null };
  }

  const opens = (approval: Approval): boolean =>
    isClaimable(approval, now) && !isEdited(approval) && hasVotes(approval);
  const awaitsEditedClaim = (approval: Approval): boolean => isClaimable(approval, now) && isEdited(approval);
  const step = (action: "claim" | "wait" | "refuse", approval: Approval): Step => ({
    action,
    approval,
    previousApprovalId,
  });

  // Of several approvals for identical calls, the one held under this call's own call_id comes first.
  const named = context.named
    .filter((approval) => isSameCall(approval, identity))
    .sort((a, b) => Number(b.matchKey === matchKeys.repeat) - Number(a.matchKey === matchKeys.repeat));
  // A limit can hold the last of several identical calls. Those before it pass anyway, and must leave it its approval.
  const usable = named.filter(opens);
  const isSpokenFor = (approval: Approval): boolean =>
    !terms && usable.length <= context.later.filter((other) => isSameCall(approval, other.identity)).length;
  const approved =
    usable.find((approval) => !isSpokenFor(approval)) ??
    (context.claimRepeats && related.matching(matchKeys.repeat).find(opens));
  if (approved) return { action: "claim", approval: approved, previousApprovalId: null };
  const previousApprovalId = named.find((approval) => approval.claimedAt)?.id ?? null;
  const rejected = named.find((approval) => approval.state === "rejected");
  if (rejected) return step("refuse", rejected);
  const unaccepted = withEdits.find(awaitsEditedClaim);
  if (unaccepted) return withhold(unaccepted, "and this caller does not accept edits");
  // As with a rejection, a policy that has softened since does not undo what the reviewer said of this call.
  if (!terms && withEdits[0]) return withhold(withEdits[0], "and that approval is used or has ended");
  if (!terms) return { action: "pass", previousApprovalId };

  const open =
    named.find((approval) => isPending(approval, now)) ??
    related
      .matching(matchKeys.repeat)
      .find(
        (approval) =>
          opens(approval) ||
          awaitsEditedClaim(approval) ||
          (isPending(approval, now) && demandsCover(demandsOf(approval), demands)),
      );
  if (open) return step("wait", open);

  const cooling = related
    .matching(matchKeys.rejection)
    .findLast((approval) => now.getTime() - approval.endsAt.getTime() < context.cooldownSeconds * 1000);
  if (cooling) return step("refuse", cooling);
  // Nor does a grant.
  return { action: "hold", terms: withEdits[0] ? { ...terms, grantable: false } : terms, previousApprovalId };
}
