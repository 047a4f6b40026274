import { z } from "zod";
import { idParameter, nameField, timeField } from "@/lib/base/wire/fields";
import { pageQuery, toPage, type Page } from "@/lib/base/wire/page";
import { searchField } from "@/lib/base/wire/search";
import { db, now } from "@/lib/db/client";
import { inAnyOf } from "@/lib/db/containing";
import type { Caller } from "@/lib/features/access/caller";
import { expireOverdue } from "./expire";
import { memberPresenter } from "./present";
import { STATES } from "./record";
import { briefQuery, type ApprovalView } from "./view";
import { visibleTo } from "./visibility";
import { withVotes } from "./votes";
import { waitingFor } from "./waiting";

const SEARCHED = [
  "toolName",
  "agentId",
  "agentRunId",
  "conversationId",
  "keyName",
  "ruleLabel",
  "id",
  "requestId",
];

export const approvalsQuery = pageQuery.extend({
  state: z.enum([...STATES, "all"]).default("pending"),
  tool_name: nameField.optional(),
  rule_id: idParameter.optional(),
  key_id: idParameter.optional(),
  agent_run_id: nameField.optional(),
  conversation_id: nameField.optional(),
  created_after: timeField.optional(),
  q: searchField
    .optional()
    .describe("Part of the tool, agent, run, conversation, key, rule, id or request id; or a link."),
  waiting_for_me: z
    .stringbool()
    .optional()
    .describe("Only those that you may approve and have not voted on."),
  ...briefQuery.shape,
});

/** Pending approvals come oldest first; every other list, newest first. */
export async function listApprovals(
  member: Caller,
  query: z.output<typeof approvalsQuery>,
): Promise<Page<ApprovalView>> {
  const { workspaceId } = member;
  await expireOverdue(workspaceId);
  const { cursor, q } = query;
  const state = query.state === "all" ? undefined : query.state;
  const rows = await db().approval.findMany({
    where: {
      workspaceId,
      state,
      seq: state === "pending" ? { gt: cursor } : { lt: cursor },
      toolName: query.tool_name,
      ruleId: query.rule_id,
      keyId: query.key_id,
      agentRunId: query.agent_run_id,
      conversationId: query.conversation_id,
      createdAt: { gt: query.created_after },
      AND: [await visibleTo(member, state), query.waiting_for_me ? await waitingFor(member) : {}],
      OR: inAnyOf(SEARCHED, q),
    },
    orderBy: { seq: state === "pending" ? "asc" : "desc" },
    take: query.limit + 1,
  });
  const approvals = await withVotes(db(), workspaceId, rows);
  return toPage(approvals, query, (row) => row.seq, await memberPresenter(member, approvals, query));
}

export async function countPending(member: Caller): Promise<number> {
  const { workspaceId } = member;
  const visible = await visibleTo(member, "pending");
  return db().approval.count({
    where: { ...visible, workspaceId, state: "pending", expiresAt: { gt: now() } },
  });
}
