import { pageOf } from "@/lib/base/wire/page";
import { auditQuery, listAudit } from "@/lib/features/audit/list";
import { auditViewSchema } from "@/lib/features/audit/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List audit entries, newest first",
    may: "audit:read",
    query: auditQuery,
    reply: pageOf(auditViewSchema),
  },
  ({ member, query }) => listAudit(member.workspaceId, query),
);
