import { z } from "zod";
import { db, now } from "@/lib/db/client";
import { containing } from "@/lib/db/containing";
import { idParameter, nameField } from "@/lib/wire/fields";
import { pageQuery, toPage, type Page } from "@/lib/wire/page";
import { expireOverdue } from "./expire";
import { memberPresenter } from "./present";
import { STATES } from "./record";
import type { ApprovalView } from "./view";

const SEARCHED = ["toolName", "agentId", "agentRunId", "conversationId", "keyName", "ruleLabel", "id"];

export const approvalsQuery = pageQuery.extend({
  state: z.enum([...STATES, "all"]).default("pending"),
  tool_name: nameField.optional(),
  rule_id: idParameter.optional(),
  key_id: idParameter.optional(),
  agent_run_id: nameField.optional(),
  conversation_id: nameField.optional(),
  q: nameField.optional().describe("Part of the tool, agent, run, conversation, key, rule or id."),
});

/** Pending approvals come oldest first; every other list, newest first. */
export async function listApprovals(
  workspaceId: number,
  query: z.output<typeof approvalsQuery>,
): Promise<Page<ApprovalView>> {
  await expireOverdue(workspaceId);
  const { state, cursor, q } = query;
  const rows = await db().approval.findMany({
    where: {
      workspaceId,
      state: state === "all" ? undefined : state,
      seq: state === "pending" ? { gt: cursor } : { lt: cursor },
      toolName: query.tool_name,
      ruleId: query.rule_id,
      keyId: query.key_id,
      agentRunId: query.agent_run_id,
      conversationId: query.conversation_id,
      OR: q === undefined ? undefined : SEARCHED.map((column) => ({ [column]: containing(q) })),
    },
    orderBy: { seq: state === "pending" ? "asc" : "desc" },
    take: query.limit + 1,
  });
  return toPage(rows, query, (row) => row.seq, await memberPresenter(workspaceId, rows));
}

export function countPending(workspaceId: number): Promise<number> {
  return db().approval.count({ where: { workspaceId, state: "pending", expiresAt: { gt: now() } } });
}
