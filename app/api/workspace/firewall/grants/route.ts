import { pageQuery } from "@/lib/base/wire/page";
import { listActiveGrants } from "@/lib/features/grants/list";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List active grants", may: "approvals:read", query: pageQuery },
  ({ member, query }) => listActiveGrants(member.workspaceId, query),
);
