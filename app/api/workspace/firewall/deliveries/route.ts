import { pageOf } from "@/lib/base/wire/page";
import { deliveriesQuery, listDeliveries } from "@/lib/features/deliveries/history";
import { deliveryViewSchema } from "@/lib/features/outbox/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List deliveries, newest first",
    may: "settings:read",
    query: deliveriesQuery,
    reply: pageOf(deliveryViewSchema),
  },
  ({ member, query }) => listDeliveries(member, query),
);
