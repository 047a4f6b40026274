import { coverageViewSchema, readCoverage } from "@/lib/features/policies/judged-keys";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Count the keys that each policy judges, and name those that none does",
    may: "policies:read",
    reply: coverageViewSchema,
  },
  ({ member }) => readCoverage(member.workspaceId),
);
