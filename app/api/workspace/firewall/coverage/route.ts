import { withMember } from "@/lib/http/with-member";
import { readCoverage } from "@/lib/policies/judged-keys";

export const GET = withMember(
  { summary: "Count the keys that each policy judges, and name those that none does", may: "policies:read" },
  ({ member }) => readCoverage(member.workspaceId),
);
