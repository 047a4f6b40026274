import { exportAudit, exportQuery } from "@/lib/features/audit/export";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Download the signed audit log as JSONL or CSV",
    may: "audit:read",
    // It signs, and only the main thread remembers the newest signature.
    thread: "main",
    query: exportQuery,
    reply: {
      description: "The log, with its signatures.",
      content: { "application/x-ndjson": null, "text/csv": null },
    },
  },
  ({ member, query }) => exportAudit(member.workspaceId, query),
);
