import { resendDelivery } from "@/lib/features/deliveries/history";
import { deliveryViewSchema } from "@/lib/features/outbox/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Send a message again", may: "settings:write", reply: deliveryViewSchema },
  ({ member, id }) => resendDelivery(member, id),
);
