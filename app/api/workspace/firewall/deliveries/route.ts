import { deliveriesQuery, listDeliveries } from "@/lib/features/deliveries/history";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List deliveries, newest first", may: "settings:read", query: deliveriesQuery },
  ({ member, query }) => listDeliveries(member, query),
);
