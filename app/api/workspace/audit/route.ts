import { auditQuery, listAudit } from "@/lib/features/audit/list";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List audit entries, newest first", may: "audit:read", query: auditQuery },
  ({ member, query }) => listAudit(member.workspaceId, query),
);
