import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { listActiveGrants } from "@/lib/features/grants/list";
import { grantStatusSchema } from "@/lib/features/grants/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List active grants",
    may: "grants:read",
    query: pageQuery,
    reply: pageOf(grantStatusSchema),
  },
  ({ member, query }) => listActiveGrants(member.workspaceId, query),
);
