import { isoOrNull } from "@/lib/base/wire/time";
import { db, now, type Key } from "@/lib/db/client";
import { may, type Caller } from "@/lib/features/access/caller";
import { keysOf } from "@/lib/features/access/key-lookup";
import { can } from "@/lib/features/access/roles";
import { rosterOf } from "@/lib/features/access/roster";
import { grantOf } from "@/lib/features/grants/list";
import { PENDING_EVENT } from "@/lib/features/outbox/webhook-events";
import { policiesOf } from "@/lib/features/policies/in-force";
import { loadClauses } from "./clauses";
import { lapsedVotes, ownersOf, votedOn } from "./deciders";
import { demandsOf, reviewOf, whyCannotApprove } from "./demands";
import { decidesAlone } from "./decides-alone";
import { loadLeadUps } from "./lead-up";
import { isGrantable, type Approval } from "./record";
import { loadShownArgs } from "./shown-args";
import { stepsView } from "./steps";
import {
  approvalView,
  decidersView,
  type AgentApprovalView,
  type ApprovalView,
  type BriefQuery,
  type ViewContext,
  type TeamApprovalView,
} from "./view";
import { hiddenAmong } from "./visibility";

async function viewContext(
  workspaceId: number,
  withArguments: Approval[],
  withClauses: Approval[],
): Promise<ViewContext> {
  const { ruleVersions } = await policiesOf.recent(workspaceId);
  const clauses: ViewContext["clauses"] = new Map();
  for (const approval of withClauses) clauses.set(approval.id, await loadClauses(approval));
  return { ruleVersions, clauses, shownArgs: await loadShownArgs(workspaceId, withArguments), now: now() };
}

/** For a key or, with none, a callback. Only the key that made the call sees its arguments. */
export async function presentToMachine(approval: Approval, key?: Key): Promise<AgentApprovalView> {
  const own = key?.id === approval.keyId ? [approval] : [];
  return approvalView(approval, await viewContext(approval.workspaceId, own, [approval]));
}

/** For a message that people read outside the console. It has no arguments and no clauses. */
export async function presentToTeam(approval: Approval): Promise<TeamApprovalView> {
  const view = approvalView(approval, await viewContext(approval.workspaceId, [], []));
  return { ...view, ...decidersView(approval) };
}

/** Loads what these approvals need, and returns the function that presents one of them to a member. */
export async function memberPresenter(
  caller: Caller,
  approvals: Approval[],
  { brief, lead_up }: BriefQuery,
): Promise<(approval: Approval) => ApprovalView> {
  const { workspaceId, id: memberId, email, role } = caller;
  const around = await viewContext(workspaceId, approvals, brief ? [] : approvals);
  const keys = await keysOf.recent(workspaceId);
  const roster = await rosterOf.recent(workspaceId);
  const member = { email, role, groups: roster.get(memberId)?.groups ?? [] };
  const isHidden = await hiddenAmong(
    caller,
    approvals.flatMap((approval) => approval.previousApprovalId ?? []),
  );
  const leadUps = lead_up && may(caller, "events:read") ? await loadLeadUps(workspaceId, approvals) : null;
  return (approval) => ({
    ...approvalView(approval, around),
    ...decidersView(approval),
    previous_approval_id: isHidden(approval.previousApprovalId) ? null : approval.previousApprovalId,
    may_have_run: approval.previousApprovalId !== null,
    ...(approval.editableJson !== null &&
      !decidesAlone(caller, approval, { keys, roster }) && { editable_args: [] }),
    key_name: approval.keyName,
    justification: approval.justification,
    notes: approval.notes,
    last_asked_at: approval.lastAskedAt.toISOString(),
    is_test: approval.isTest,
    shown_args_erased: approval.showsArgs && !around.shownArgs.has(approval.id),
    recalled: around.shownArgs.get(approval.id)?.recalled ?? null,
    lead_up: leadUps?.get(approval.id),
    demands: demandsOf(approval),
    steps: stepsView(approval),
    lapsed_voters: lapsedVotes(approval, roster).flatMap(({ by }) => by.member_id ?? []),
    cannot_approve: whyCannotApprove(reviewOf(approval, ownersOf(approval, keys)), member, roster),
    voted: votedOn(approval, keys, roster)(memberId),
    grantable: can(role, "grants:create") && isGrantable(approval, around.ruleVersions),
  });
}

export async function presentToMember(
  member: Caller,
  approval: Approval,
  query: BriefQuery = {},
): Promise<ApprovalView> {
  const approvalId = approval.id;
  const present = await memberPresenter(member, [approval], query);
  const message = await db().outboxMessage.findFirst({
    where: { workspaceId: approval.workspaceId, approvalId, destination: "webhook", event: PENDING_EVENT },
  });
  const grant =
    approval.grantable && can(member.role, "grants:read")
      ? await grantOf(approval.workspaceId, approvalId, approval.createdAt)
      : null;
  return { ...present(approval), notified_at: isoOrNull(message?.deliveredAt ?? null), grant };
}
