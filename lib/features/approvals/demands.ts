import { groupsNamed, isExclusive, type Demand, type Naming } from "@/lib/engine/demand-schema";
import type { EscalationStep } from "@/lib/engine/group-schema";
import { describeNamed } from "@/lib/engine/sentence";
import type { HoldTerms } from "@/lib/engine/types";
import { can } from "@/lib/features/access/roles";
import type { Roster, Teammate } from "@/lib/features/access/roster";
import { firedSteps, type Escalating } from "./escalation";
import type { ApprovalRow } from "./record";
import type { Vote } from "./votes";

export function demandsOf(approval: { demandsJson: string }): Demand[] {
  return JSON.parse(approval.demandsJson) as Demand[];
}

export function namingsOf({ namingsJson }: Pick<ApprovalRow, "namingsJson">): Naming[] {
  return namingsJson ? (JSON.parse(namingsJson) as Naming[]) : [];
}

export function approvalsRequired(demands: Demand[]): number {
  return Math.max(1, ...demands.map((demand) => demand.approvals_required));
}

/** The emails of the calling key's owner: when the call was held, and now. */
export type Owners = (string | null | undefined)[];

export type Asked = Pick<HoldTerms, "demands" | "namings">;

/** What is asked of a hold's reviewers, and how far the hold has escalated. */
export interface Review extends Asked {
  fired: EscalationStep[];
  owners: Owners;
}

export type Reviewed = Escalating & Pick<ApprovalRow, "demandsJson" | "namingsJson">;

/** `asked` is what the rules asked when they held the call, unless what they ask now is given. */
export function reviewOf(
  hold: Reviewed,
  owners: Owners,
  { demands, namings }: Asked = { demands: demandsOf(hold), namings: namingsOf(hold) },
): Review {
  return { demands, namings, fired: firedSteps(hold), owners };
}

/** A rule's own step must be due and its group told, so that no other rule's step, and no later edit, stands in. */
function asItStands({ escalation = [], ...naming }: Naming, fired: EscalationStep[]): Naming {
  const reached = fired.at(-1)?.after_seconds ?? 0;
  const hasFired = ({ after_seconds, group }: EscalationStep): boolean =>
    after_seconds <= reached && fired.some((step) => step.group === group);
  return { ...naming, escalation: escalation.filter(hasFired) };
}

function names(naming: Naming, { email, groups }: Teammate, fired: EscalationStep[]): boolean {
  return (
    naming.reviewers.includes(email) ||
    groupsNamed(asItStands(naming, fired)).some((group) => groups.includes(group))
  );
}

/** Whether they may read the hold and reject it. Approving can take more. */
export function mayDecide({ namings, fired }: Pick<Review, "namings" | "fired">, member: Teammate): boolean {
  if (member.role !== "reviewer") return can(member.role, "approvals:decide");
  return namings.length > 0 && namings.every((naming) => names(naming, member, fired));
}

function admits(demand: Demand, member: Teammate, { fired }: Review): boolean {
  return !isExclusive(demand) || names(demand, member, fired);
}

function counts(demand: Demand, member: Teammate, review: Review): boolean {
  if (demand.forbid_self_review && review.owners.includes(member.email)) return false;
  return admits(demand, member, review);
}

/** Why those whom the demands name may never answer, so that nobody waits for them in vain. */
function whyUnanswered(review: Review, roster: Roster): string[] {
  const named = [...roster.values()].filter(
    (member) =>
      can(member.role, "approvals:decide") &&
      review.demands.some((demand) => names(demand, member, review.fired)),
  );
  if (named.length === 0) return ["At present no member can."];
  return named.every((member) => mayDecide(review, member))
    ? []
    : ["Those in the reviewer role cannot see it, because something else holds it too."];
}

/** Why this member, or a callback (null), may not approve; null if they may. With a roster, it is told more fully. */
export function whyCannotApprove(review: Review, member: Teammate | null, roster?: Roster): string | null {
  const { demands, owners, fired } = review;
  if (member && !mayDecide(review, member)) return "This hold needs a developer or an admin.";
  if (demands.length === 0) return null;
  if (!member)
    return "This hold asks for particular reviewers, so a callback can reject it but not approve it.";
  if (demands.some((demand) => demand.forbid_self_review) && owners.includes(member.email)) {
    return "You own the key that made this call, and the rule forbids self-review.";
  }
  if (demands.some((demand) => counts(demand, member, review))) return null;
  const named = demands.flatMap((demand) =>
    describeNamed(demand.reviewers, groupsNamed(asItStands(demand, fired))),
  );
  const only = `Only ${[...new Set(named)].join(", ")} may approve this call.`;
  return [only, ...(roster ? whyUnanswered(review, roster) : [])].join(" ");
}

/** The voter in the role that they voted in, and in the groups that they are in now. Null for a callback. */
function voterOf({ by, as_reviewer }: Vote, roster: Roster): Teammate | null {
  if (by.email === null) return null;
  const groups = roster.get(by.member_id)?.groups ?? [];
  return { email: by.email, role: as_reviewer ? "reviewer" : "developer", groups };
}

/** Whether a vote on a pending hold has lapsed: its voter has left, or lost the role or group that let them cast it. */
export function hasLapsed(review: Review, vote: Vote, roster: Roster): boolean {
  const [member, voter] = [roster.get(vote.by.member_id), voterOf(vote, roster)];
  if (!member || !voter || !mayDecide(review, member) || !mayDecide(review, voter)) return true;
  return review.demands.length > 0 && !review.demands.some((demand) => admits(demand, voter, review));
}

export function votesMeet(review: Review, votes: Vote[], roster: Roster): boolean {
  const approvers = votes
    .filter((vote) => vote.decision === "approved")
    .map((vote) => voterOf(vote, roster))
    .filter((voter) => !voter || mayDecide(review, voter));
  const met = (demand: Demand): boolean =>
    new Set(approvers.flatMap((voter) => (voter && counts(demand, voter, review) ? voter.email : []))).size >=
    demand.approvals_required;
  return approvers.length > 0 && review.demands.every(met);
}
