import { bulkResultsSchema, bulkSchema, decideInBulk } from "@/lib/features/approvals/bulk";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Decide several approvals, with a result for each",
    may: "approvals:decide",
    body: bulkSchema,
    reply: bulkResultsSchema,
  },
  ({ member, body }) => decideInBulk(member, body),
);
