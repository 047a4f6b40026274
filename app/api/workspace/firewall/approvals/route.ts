import { pageOf } from "@/lib/base/wire/page";
import { approvalsQuery, listApprovals } from "@/lib/features/approvals/list";
import { approvalViewSchema } from "@/lib/features/approvals/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List approvals",
    may: "approvals:read",
    query: approvalsQuery,
    reply: pageOf(approvalViewSchema),
  },
  ({ member, query }) => listApprovals(member, query),
);
