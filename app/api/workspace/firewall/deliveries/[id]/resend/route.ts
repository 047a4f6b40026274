import { withMember } from "@/lib/http/with-member";
import { resendDelivery } from "@/lib/outbox/deliveries";

export const POST = withMember({ summary: "Send a message again", may: "settings:write" }, ({ member, id }) =>
  resendDelivery(member.workspaceId, id),
);
