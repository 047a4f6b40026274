import { listActiveGrants } from "@/lib/grants/list";
import { withMember } from "@/lib/http/with-member";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List active grants", may: "approvals:read", query: pageQuery },
  ({ member, query }) => listActiveGrants(member.workspaceId, query),
);
