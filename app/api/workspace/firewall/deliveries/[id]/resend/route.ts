import { withMember } from "@/lib/http/with-member";
import { resendDelivery } from "@/lib/delivery/history";

export const POST = withMember({ summary: "Send a message again", may: "settings:write" }, ({ member, id }) =>
  resendDelivery(member, id),
);
