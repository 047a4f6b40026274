import { z } from "zod";
import type { Approval as ApprovalRow, Db, Vote as VoteRow } from "@/lib/db/client";
import { selectRows } from "@/lib/db/select-rows";
import type { Tx } from "@/lib/db/write";

export const voterSchema = z
  .object({
    member_id: z.int().nullable().describe("Null for a callback, whose name is its own claim."),
    name: z.string().nullable(),
    email: z.string().nullable(),
  })
  .meta({ id: "Voter" });

export const voteSchema = z
  .object({
    by: voterSchema,
    via: z.enum(["console", "token", "callback", "slack"]),
    decision: z.enum(["approved", "rejected"]),
    reason: z.string().nullable(),
    at: z.iso.datetime(),
    as_reviewer: z
      .literal(true)
      .optional()
      .describe("Cast in the reviewer role, so it counts only while every rule names the voter."),
  })
  .meta({ id: "Vote" });
export type Vote = z.infer<typeof voteSchema>;

function voteOf({ memberId, name, email, via, decision, reason, at, asReviewer }: VoteRow): Vote {
  return {
    by: { member_id: memberId, name, email },
    via: via as Vote["via"],
    decision: decision as Vote["decision"],
    reason,
    at: at.toISOString(),
    ...(asReviewer && { as_reviewer: true }),
  };
}

/** The approvals, each with its votes in the order that they were cast. */
export async function withVotes<Row extends ApprovalRow>(
  from: Db,
  workspaceId: number,
  rows: Row[],
): Promise<(Row & { votes: Vote[] })[]> {
  // Without demands the first vote decides, so most polls need no second query.
  const voted = rows.filter((row) => row.decidedAt || row.demandsJson !== "[]");
  const votes = new Map<string, Vote[]>(voted.map(({ id }) => [id, []]));
  const stored = await selectRows(from, "vote", workspaceId, "approvalId", [...votes.keys()]);
  for (const row of stored.sort((a, b) => a.id - b.id)) votes.get(row.approvalId)?.push(voteOf(row));
  return rows.map((row) => Object.assign(row, { votes: votes.get(row.id) ?? [] }));
}

export async function addVote(
  tx: Tx,
  approvalId: string,
  { by, via, decision, reason, at, as_reviewer }: Vote,
): Promise<void> {
  const voter = { memberId: by.member_id, name: by.name, email: by.email, asReviewer: as_reviewer };
  await tx.db.vote.createMany({
    data: { workspaceId: tx.workspace.id, approvalId, ...voter, via, decision, reason, at },
  });
}

export async function removeVotes(tx: Tx, approvalId: string, votes: Vote[]): Promise<void> {
  const memberIds = votes.flatMap(({ by }) => by.member_id ?? []);
  if (memberIds.length > 0)
    await tx.db.vote.deleteMany({ where: { approvalId, memberId: { in: memberIds } } });
}
