import { withMember } from "@/lib/http/with-member";
import { deliveriesQuery, listDeliveries } from "@/lib/delivery/history";

export const GET = withMember(
  { summary: "List deliveries, newest first", may: "settings:read", query: deliveriesQuery },
  ({ member, query }) => listDeliveries(member, query),
);
