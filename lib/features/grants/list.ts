import { pageById, toPage, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db, now, type Grant } from "@/lib/db/client";
import { activeIn } from "./record";
import { grantView, type GrantStatus } from "./view";

const SCOPE = ["keyId", "toolName", "skillName", "conversationId", "ruleId"] as const;

/** Loads what these grants need, and returns the function that presents one of them. */
async function grantPresenter(workspaceId: number, grants: Grant[]): Promise<(grant: Grant) => GrantStatus> {
  const at = now();
  const scopes = await db().grant.groupBy({
    by: [...SCOPE],
    where: { ...activeIn(workspaceId, at), toolName: { in: grants.map(({ toolName }) => toolName) } },
    _count: true,
  });
  // A hold that allows grants has no quorum, so its one vote is that of whoever made the grant.
  const votes = await db().vote.findMany({
    where: { workspaceId, approvalId: { in: grants.map(({ approvalId }) => approvalId) } },
  });
  const emails = new Map(votes.map(({ approvalId, email }) => [approvalId, email]));
  return (grant) => {
    const ended = grant.endedReason ?? (grant.expiresAt > at ? null : "expired");
    const covering = scopes.find((scope) => SCOPE.every((column) => scope[column] === grant[column]));
    return {
      ...grantView(grant),
      granted_by_email: emails.get(grant.approvalId) ?? null,
      ended_reason: ended,
      other_grants: Math.max(0, (covering?._count ?? 0) - (ended ? 0 : 1)),
    };
  };
}

export async function listActiveGrants(workspaceId: number, query: PageQuery): Promise<Page<GrantStatus>> {
  const rows = await db().grant.findMany(pageById(activeIn(workspaceId, now()), query));
  return toPage(rows, query, (row) => row.id, await grantPresenter(workspaceId, rows));
}

/** The grant that was made with an approval, ended or not. */
export async function grantOf(
  workspaceId: number,
  approvalId: string,
  heldAt: Date,
): Promise<GrantStatus | null> {
  // The time lets the database use its index.
  const grant = await db().grant.findFirst({ where: { workspaceId, approvalId, expiresAt: { gt: heldAt } } });
  return grant && (await grantPresenter(workspaceId, [grant]))(grant);
}
