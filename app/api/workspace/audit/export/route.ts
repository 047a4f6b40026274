import { exportAudit, exportQuery } from "@/lib/features/audit/export";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Download the signed audit log as JSONL or CSV", may: "audit:read", query: exportQuery },
  ({ member, query }) => exportAudit(member.workspaceId, query),
);
