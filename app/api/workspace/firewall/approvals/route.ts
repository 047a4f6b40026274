import { approvalsQuery, listApprovals } from "@/lib/features/approvals/list";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List approvals", may: "approvals:read", query: approvalsQuery },
  ({ member, query }) => listApprovals(member, query),
);
