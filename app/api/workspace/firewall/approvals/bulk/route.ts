import { bulkResultsSchema, bulkSchema, decideInBulk } from "@/lib/features/approvals/bulk";
import { briefQuery } from "@/lib/features/approvals/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Decide several approvals, with a result for each",
    may: "approvals:decide",
    query: briefQuery,
    body: bulkSchema,
    reply: bulkResultsSchema,
  },
  ({ member, body, query }) => decideInBulk(member, body, query),
);
