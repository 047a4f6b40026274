import type { Grant } from "@/lib/db/client";
import { demandsCover } from "@/lib/engine/demands-cover";
import type { HoldTerms } from "@/lib/engine/types";
import { demandsOf, reviewOf, votesMeet } from "@/lib/features/approvals/demands";
import { isSameCall } from "@/lib/features/approvals/match-keys";
import { isClaimable, isPending, type Approval } from "@/lib/features/approvals/record";
import type { JudgedCall } from "./judged-call";
import type { RelatedApprovals } from "./related-approvals";

export type Step = { previousApprovalId: string | null } & (
  | { action: "pass" | "deny"; approval?: undefined }
  /** `wait`: still held, under an approval that exists. `refuse`: a reviewer has rejected it. */
  | { action: "claim" | "wait" | "refuse"; approval: Approval }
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

/** What becomes of one call, given the policy's verdict and the related approvals. It reads and writes nothing. */
export function planStep({ judgement, identity, matchKeys }: JudgedCall, context: PlanContext): Step {
  const { related, now } = context;
  if (judgement.verdict === "deny") return { action: "deny", previousApprovalId: null };
  if (!matchKeys) return { action: "pass", previousApprovalId: null };

  const terms = judgement.verdict === "pending_approval" ? judgement.hold : null;
  const demands = terms?.demands ?? [];
  const opens = (approval: Approval): boolean =>
    isClaimable(approval, now) &&
    (!terms ||
      votesMeet(
        reviewOf(approval, [approval.ownerEmail, context.ownerEmail], terms),
        approval.votes,
        related.roster,
      ));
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
  if (!terms) return { action: "pass", previousApprovalId };

  const open =
    named.find((approval) => isPending(approval, now)) ??
    related
      .matching(matchKeys.repeat)
      .find(
        (approval) =>
          opens(approval) || (isPending(approval, now) && demandsCover(demandsOf(approval), demands)),
      );
  if (open) return step("wait", open);

  const cooling = related
    .matching(matchKeys.rejection)
    .findLast((approval) => now.getTime() - approval.endsAt.getTime() < context.cooldownSeconds * 1000);
  return cooling ? step("refuse", cooling) : { action: "hold", terms, previousApprovalId };
}
