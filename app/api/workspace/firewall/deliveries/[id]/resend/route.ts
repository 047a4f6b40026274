import { resendDelivery } from "@/lib/features/deliveries/history";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember({ summary: "Send a message again", may: "settings:write" }, ({ member, id }) =>
  resendDelivery(member, id),
);
