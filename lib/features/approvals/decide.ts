import { z } from "zod";
import { ApiError, notFound } from "@/lib/base/wire/error";
import { nameField, proseField } from "@/lib/base/wire/fields";
import { addSeconds } from "@/lib/base/wire/time";
import { writeIn, type Tx } from "@/lib/db/write";
import { requirePermission, type Caller } from "@/lib/features/access/caller";
import { keysOf } from "@/lib/features/access/key-lookup";
import { rosterOf } from "@/lib/features/access/roster";
import type { Actor } from "@/lib/features/audit/view";
import { createGrant, grantSchema, type GrantTerms } from "@/lib/features/grants/create";
import { enqueueUpdate } from "@/lib/features/outbox/enqueue";
import { policiesOf } from "@/lib/features/policies/in-force";
import { editsNotOffered, editsSchema, type CheckedEdits } from "./check-edits";
import { lapsedVotes, ownersOf } from "./deciders";
import { reviewOf, votesMeet, whyCannotApprove } from "./demands";
import { expireIfOverdue } from "./expire";
import { findApproval } from "./find";
import { rejectionKey } from "./match-keys";
import { reviewParked } from "./parked";
import { isGrantable, isOverdue, recordStep, type Approval, type ApprovalRow } from "./record";
import { reportResolution } from "./report";
import { withdrawAheadOfTurn } from "./revoked-keys";
import { storeEdits } from "./shown-args";
import { maySee } from "./visibility";
import { addVote, removeVotes, type Vote } from "./votes";

export const ballotSchema = z.strictObject({
  decision: z.enum(["approved", "rejected"]),
  reason: proseField,
});
export const decisionSchema = ballotSchema
  .extend({ grant: grantSchema.nullish(), edits: editsSchema.nullish() })
  .refine(({ decision, grant }) => !grant || decision === "approved", {
    path: ["grant"],
    error: "goes only with an approval",
  })
  .refine(({ decision, grant, edits }) => !edits || (decision === "approved" && !grant), {
    path: ["edits"],
    error: "go only with an approval that makes no grant",
  });
export const callbackSchema = ballotSchema.extend({ actor: nameField.nullish() });

export interface Decided {
  approval: Approval;
  alreadyResolved: boolean;
  /** If edits were sent. */
  editsApplied?: boolean;
}

type Ballot = Omit<Vote, "at">;

function resolution(approval: Approval, state: Vote["decision"], now: Date): Partial<ApprovalRow> {
  // Lynx has no claim and no cooldown: its decision is the end.
  if (approval.source === "lynx") return { state, decidedAt: now, endsAt: now };
  if (state === "rejected") return { state, decidedAt: now, endsAt: now, matchKey: rejectionKey(approval) };
  const useBy = addSeconds(now, approval.useSeconds);
  return { state, decidedAt: now, useBy, endsAt: useBy };
}

/** Edits as they were checked before the lock. An error waits, so that a hold which has ended says that first. */
export type SentEdits = CheckedEdits | ApiError;

function editedFields(approval: Approval, sent: CheckedEdits, resolves: boolean): Partial<ApprovalRow> {
  if (approval.votes.length > 0) throw editsNotOffered("someone has voted on this call as it is.");
  if (!resolves) throw editsNotOffered("this hold needs another reviewer's approval too.");
  return { editedJson: JSON.stringify(sent.edits.map(({ path }) => path)), editedArgsHash: sent.argsHash };
}

/** Throws an `ApiError` only before it has changed anything. */
async function decide(
  tx: Tx,
  id: string,
  ballot: Ballot,
  actor: Actor,
  grant?: GrantTerms | null,
  sent?: SentEdits,
): Promise<Decided> {
  const standing = (): Promise<Approval> => findApproval(tx.db, tx.workspace.id, id);
  const before = await standing();
  const roster = await rosterOf.current(tx);
  const member = roster.get(ballot.by.member_id) ?? null;
  // As the member stands under the lock: they may have lost their role or group since the request was admitted.
  if (ballot.via !== "callback" && !(member && maySee(member, before))) throw notFound("approval");
  if (isOverdue(before, tx.now)) {
    await expireIfOverdue(tx, id);
    return { approval: await standing(), alreadyResolved: true };
  }
  if (before.state !== "pending") return { approval: before, alreadyResolved: true };
  const keys = await keysOf.current(tx);
  if (!keys.has(before.keyId)) {
    await withdrawAheadOfTurn(tx, before);
    return { approval: await standing(), alreadyResolved: true };
  }

  const approving = ballot.decision === "approved";
  const review = reviewOf(before, ownersOf(before, keys));
  const obstacle = approving && whyCannotApprove(review, member);
  if (obstacle) throw new ApiError(403, "cannot_approve", obstacle);
  if (grant && !isGrantable(before, (await policiesOf.current(tx)).ruleVersions)) {
    const message =
      "grant: this hold allows none, or its rule has changed since. Approve it without a grant.";
    throw new ApiError(400, "grant_not_allowed", message);
  }

  const vote: Vote = {
    ...ballot,
    at: tx.now.toISOString(),
    ...(member?.role === "reviewer" && { as_reviewer: true }),
  };
  const lapsed = lapsedVotes(before, roster);
  const counted = before.votes.filter((earlier) => !lapsed.includes(earlier));
  const votes = [...counted.filter(({ by }) => by.member_id !== ballot.by.member_id), vote];
  const resolves = !approving || votesMeet(review, votes, roster);
  if (sent instanceof ApiError) throw sent;
  const edited = sent?.edits.length ? editedFields(before, sent, resolves) : null;
  if (!resolves && counted.some((vote) => vote.by.member_id === ballot.by.member_id)) {
    return { approval: before, alreadyResolved: false };
  }
  const data = resolves
    ? { ...resolution(before, ballot.decision, tx.now), ...edited }
    : { state: "pending" };
  const { count } = await tx.db.approval.updateMany({
    where: { id, state: "pending", expiresAt: { gt: tx.now } },
    data,
  });
  if (count === 0) return { approval: await standing(), alreadyResolved: true };

  if (edited && sent) await storeEdits(tx, id, sent.edits);
  await removeVotes(
    tx,
    id,
    before.votes.filter((earlier) => !votes.includes(earlier)),
  );
  await addVote(tx, id, vote);
  const approval = { ...before, ...data, votes };
  const step = resolves ? (approving ? "approve" : "reject") : "vote";
  const details = { decision: ballot.decision, via: ballot.via, reason: ballot.reason };
  recordStep(
    tx,
    actor,
    `firewall_approval_${step}`,
    approval,
    votes.length > 1 ? { ...details, votes } : details,
  );
  if (resolves) {
    reportResolution(tx, approval);
    await reviewParked(tx, approval.parkedId);
    if (grant) await createGrant(tx, actor, approval, grant);
  } else {
    enqueueUpdate(tx, approval, "firewall.approval.vote");
  }
  return { approval, alreadyResolved: false };
}

export function decideIn(
  tx: Tx,
  caller: Caller,
  id: string,
  input: Omit<z.output<typeof decisionSchema>, "edits">,
  sent?: SentEdits,
): Promise<Decided> {
  if (input.grant) requirePermission(caller, "grants:create");
  const by = { member_id: caller.id, name: caller.name, email: caller.email };
  const ballot = { by, via: caller.via, decision: input.decision, reason: input.reason };
  return decide(tx, id, ballot, caller.actor, input.grant, sent);
}

export function decideAsMember(
  caller: Caller,
  id: string,
  input: Omit<z.output<typeof decisionSchema>, "edits">,
  sent?: SentEdits,
): Promise<Decided> {
  return writeIn(caller.workspaceId, (tx) => decideIn(tx, caller, id, input, sent));
}

export function decideByCallback(
  workspaceId: number,
  id: string,
  input: z.output<typeof callbackSchema>,
): Promise<Decided> {
  const name = input.actor ?? null;
  const by = { member_id: null, name, email: null };
  const ballot: Ballot = { by, via: "callback", decision: input.decision, reason: input.reason };
  return writeIn(workspaceId, (tx) =>
    decide(tx, id, ballot, { type: "callback", id: null, name, via: "callback" }),
  );
}
