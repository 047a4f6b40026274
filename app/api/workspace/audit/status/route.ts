import { chainStatus } from "@/lib/audit/chain";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember({ summary: "Check the audit chain", may: "audit:read" }, ({ member }) =>
  chainStatus(member.workspaceId),
);
