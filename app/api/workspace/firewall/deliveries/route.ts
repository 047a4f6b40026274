import { withMember } from "@/lib/http/with-member";
import { listDeliveries } from "@/lib/outbox/deliveries";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List deliveries, newest first", may: "settings:read", query: pageQuery },
  ({ member, query }) => listDeliveries(member.workspaceId, query),
);
